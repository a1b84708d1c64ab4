"""The steps, events, terms and lines that a pack can write, as their classes describe them.

A class's docstring is its entry: what it means, and then examples on lines that start with `>`.
"""

import inspect
from dataclasses import dataclass

from lu_lang.model import effects, formulas, scenarios, stages, steps
from lu_lang.model.fields import spec_of

_EXAMPLE = "> "


@dataclass(frozen=True)
class Description:
    meaning: str
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Topic:
    name: str
    summary: str
    union: object

    @property
    def classes(self) -> tuple[type, ...]:
        return spec_of(self.name, self.union).types

    @property
    def descriptions(self) -> list[Description]:
        return [description_of(model) for model in self.classes]


TOPICS = {
    topic.name: topic
    for topic in (
        Topic("steps", "What an effect can do.", steps.Step),
        Topic(
            "events", "What can follow `before`, `instead of` and `after`.", effects.TriggerEvent
        ),
        Topic("who", "The figures and cards that an effect can speak of.", formulas.Who),
        Topic("terms", "The numbers and conditions of a formula.", formulas.Expression),
        Topic("stages", "What a quest's `stages` can ask of the party.", stages.Stage),
        Topic("script", "The lines of a scenario's `script`.", scenarios.Line),
    )
}


def description_of(model: type) -> Description:
    lines = inspect.cleandoc(model.__doc__ or "").splitlines()
    meaning = " ".join(line for line in lines if line and not line.startswith(_EXAMPLE))
    examples = (line.removeprefix(_EXAMPLE) for line in lines if line.startswith(_EXAMPLE))
    return Description(meaning, tuple(examples))
