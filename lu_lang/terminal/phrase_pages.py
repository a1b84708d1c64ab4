"""The steps, events, terms and lines of the language, for the terminal and the reference page."""

import textwrap
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from lu_lang.model.phrasebook import Topic


def topics_json(topics: Sequence[Topic]) -> dict[str, Any]:
    return {topic.name: list(map(asdict, topic.descriptions)) for topic in topics}


def topics_text(topics: Sequence[Topic]) -> str:
    paragraphs = []
    for topic in topics:
        paragraphs.append(f"{topic.name}: {topic.summary}")
        for it in topic.descriptions:
            examples = textwrap.indent("\n".join(it.examples), "  ")
            meaning = textwrap.indent(textwrap.fill(it.meaning, 90), "      ")
            paragraphs.append(f"{examples}\n{meaning}")
    return "\n\n".join(paragraphs)


def reference_page(topics: Sequence[Topic]) -> str:
    lines = [
        "# Phrases",
        "",
        "What effects, formulas, quests and scenarios can say. `lu explain steps` and so on show",
        "the same in the terminal, and `lu explain phrases --format markdown` writes this page.",
        "",
        *(f"- [{topic.name.capitalize()}](#{topic.name}): {topic.summary}" for topic in topics),
    ]
    for topic in topics:
        lines += ["", f"## {topic.name.capitalize()}", "", "| For example | Meaning |", "|---|---|"]
        for it in topic.descriptions:
            examples = "<br>".join(f"`{example}`" for example in it.examples)
            lines.append(f"| {examples} | {it.meaning} |")
    return "\n".join(lines)
