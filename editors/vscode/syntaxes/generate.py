"""Writes lu.tmLanguage.json from the grammar and the model. Run it when either gains a word."""

import json
from pathlib import Path

from lu_lang.editing.highlighting import CONSTANTS, NUMBER, value_words
from lu_lang.model.kinds import KINDS
from lu_lang.syntax.quotes import QUOTED
from lu_lang.syntax.tree import VERBS

TARGET = Path(__file__).with_name("lu.tmLanguage.json")


def highlighting():
    comment = {"name": "comment.line.number-sign.lu", "match": "#.*"}
    escape = {"name": "constant.character.escape.lu", "match": r"\\."}
    text = {
        "name": "string.quoted.double.lu",
        "match": QUOTED,
        "captures": {"0": {"patterns": [escape]}},
    }
    value = [
        text,
        {"name": "constant.numeric.lu", "match": f"(?i){NUMBER}"},
        {"name": "constant.language.lu", "match": any_of(CONSTANTS)},
        {"name": "keyword.other.lu", "match": any_of(value_words())},
        {"name": "keyword.operator.lu", "match": r"\.\.|[-−–+*/<>=!]"},
    ]
    line_of_values = {"end": r"(?=[#}])|$", "patterns": value}
    field = {
        "begin": r"([^\W\d][\w\s-]*+)(:)",
        "beginCaptures": {
            "1": {"name": "support.type.property-name.lu"},
            "2": {"name": "punctuation.separator.key-value.lu"},
        },
    }
    bullet = {
        "begin": r"^\s*([-−–—•*])\s",
        "beginCaptures": {"1": {"name": "punctuation.definition.list.begin.lu"}},
    }
    header = {
        "match": rf"(?:({any_of(VERBS)})\s+)?({any_of(KINDS)})\s*([^\W\d]\w*|{QUOTED})?",
        "captures": {
            "1": {"name": "storage.modifier.lu"},
            "2": {"name": "storage.type.lu"},
            "3": {"name": "entity.name.type.lu"},
        },
    }
    body = {
        "begin": r"\{",
        "end": r"\}",
        "patterns": [comment, field | line_of_values, bullet | line_of_values, text],
    }
    return {"name": "lu", "scopeName": "source.lu", "patterns": [comment, header, body, text]}


def any_of(words):
    return rf"\b(?i:{'|'.join(sorted(words))})\b"


if __name__ == "__main__":
    TARGET.write_text(json.dumps(highlighting(), indent=2) + "\n", "utf-8")
