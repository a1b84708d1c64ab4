"""A pack's declarations as a designer wrote them, with each `change` laid over its card."""

from typing import NamedTuple

from lu_lang.authoring.insights import Insight, card_insights
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import Places, key_of
from lu_lang.compile.scope import Key, shown, written
from lu_lang.diagnostics import UsageError
from lu_lang.english import did_you_mean, quoted
from lu_lang.model.base import Declared
from lu_lang.model.kind_names import kind_named
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.names import near_names
from lu_lang.wording.glossary import rules_with_meanings
from lu_lang.workspace.finding import pack_root
from lu_lang.workspace.loading import PackLike, Workspace, path_to


class CardSource(NamedTuple):
    kind: str
    name: str
    file: str
    line: int
    fields: dict[str, list[str]]
    """What each field says: its one line, or its bullets."""

    @property
    def text(self) -> str:
        lines = []
        for name, values in self.fields.items():
            bullets = [f"  {name}:", *(f"    - {value}" for value in values)]
            lines += [f"  {name}: {values[0]}"] if len(values) == 1 else bullets
        header = f"{self.kind} {written(self.kind, self.name)}"
        return "\n".join([f"{header} {{", *lines, "}"]) if lines else header


class Description(NamedTuple):
    entry: CardSource
    card: Declared
    rules: list[str]
    """Its rules text, as it is printed on the card, and what its abilities mean."""
    insights: list[Insight]
    used_by: list[Key]


def list_cards(pack: PackLike = None, kind: str | None = None) -> list[CardSource]:
    """The declarations of a pack and of its bases, each with its place and its fields' text."""
    wanted = kind_named(kind) if kind else None
    return entries(Workspace().load(pack_root(path_to(pack))), wanted)


def show(name: str, pack: PackLike = None, kind: str | None = None) -> list[Description]:
    """Each declaration with this name or alias, what the analyses say of it, and what uses it."""
    wanted = kind_named(kind) if kind else None
    return describe(Workspace().load(pack_root(path_to(pack))), name, wanted)


def entry_of(key: Key, places: Places) -> CardSource:
    parts = places.drafts[key].parts
    fields = {f.name: [text for text, _ in f.values] for part in parts for f in part.fields}
    return CardSource(*key, parts[0].source.path, parts[0].header.line, fields)


def entries(compilation: Compilation, kind: str | None = None) -> list[CardSource]:
    """By kind, and then by name."""
    cards = compilation.pack.every(CARD_KINDS[kind] if kind else Declared)
    keys = (key_of(card) for card in cards if kind in (None, card.keyword))
    return [entry_of(key, compilation.places) for key in keys]


def card_of(key: Key, compilation: Compilation) -> Declared | None:
    model = CARD_KINDS.get(key.kind)
    return compilation.pack.named(model).get(key.name) if model else None


def describe(compilation: Compilation, name: str, kind: str | None = None) -> list[Description]:
    """Everything that has the name or the alias: a hero and a weapon, say, may share one."""
    places = compilation.places
    kinds = (kind,) if kind else tuple(CARD_KINDS)
    keys = sorted(places.reader.scope.lookup(name, kinds))
    if not keys:
        known = {key.name: key.kind for key in places.drafts if key.kind in kinds}
        hints = did_you_mean([shown(known[near], near) for near in near_names(name, known)])
        message = f"This pack has {f'no {kind}' if kind else 'nothing'} called {quoted(name)}."
        raise UsageError(message, *(hints or ["`lu list` shows what it has."]))
    return [
        Description(
            entry_of(key, places),
            card,
            rules_with_meanings(card),
            card_insights(card, compilation.pack),
            sorted({use.owner for use in places.references if use.target == key} - {key}),
        )
        for key in keys
        if (card := card_of(key, compilation))
    ]
