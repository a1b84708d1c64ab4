"""The declarations that differ. Models are compared, so layout and comments count for nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from lu_lang.comparison.results import CardChange, FieldChange, FindingChange
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import MANIFEST, SETTINGS, key_of
from lu_lang.compile.scope import Key
from lu_lang.english import quoted
from lu_lang.model.base import NEEDED, Declared, Frozen, construct
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import FieldSpec, specs
from lu_lang.model.kinds import KINDS
from lu_lang.model.manifest import Manifest
from lu_lang.model.markup import styled
from lu_lang.model.own_fields import value_in
from lu_lang.model.spelling import spell
from lu_lang.model.values import Card
from lu_lang.wording.card_text import own_effects, value_text

_KIND_ORDER = {kind: at for at, kind in enumerate(KINDS)}


def card_changes(old: Compilation, new: Compilation) -> list[CardChange]:
    """By kind, and then by name."""
    before, after = _models(old), _models(new)
    changes = [
        CardChange(*key, "changed", fields)
        for key in before.keys() & after.keys()
        if (fields := list(_changed_fields(key, before[key], after[key], old, new)))
    ]
    gone: dict[object, list[Key]] = defaultdict(list)
    for key in sorted(before.keys() - after.keys(), reverse=True):
        gone[_likeness(key, before[key])].append(key)
    for key in sorted(after.keys() - before.keys()):
        # Two bare declarations are alike only in having nothing to say.
        if (given := _fields(key, new)) and (twins := gone.get(_likeness(key, after[key]))):
            changes.append(CardChange(*key, "renamed", [], twins.pop().name))
        else:
            changes.append(CardChange(*key, "added", [FieldChange(n, None, v) for n, v in given]))
    changes += [
        CardChange(*key, "removed", [FieldChange(n, v, None) for n, v in _fields(key, old)])
        for keys in gone.values()
        for key in keys
    ]
    return sorted(changes, key=lambda change: (_KIND_ORDER[change.kind], change.name))


def stale_texts(old: Compilation, new: Compilation) -> Iterator[FindingChange]:
    """Where what a card or an ability does has changed, and its own words for that haven't."""
    before = _models(old)
    for key, card in _models(new).items():
        field = "reminder" if isinstance(card, Ability) else "text"
        earlier = before.get(key)
        if earlier is None or not getattr(card, field, None):
            continue
        if _said(card) == _said(earlier) and _done(card) != _done(earlier):
            message = f"The effects of the {key} changed, but its {field} didn't."
            yield FindingChange("new", "warning", "misleading-text", str(key), message)


def _said(card: Frozen) -> object:
    """With the values that it draws from fields."""
    if isinstance(card, Card):
        return styled(card.text or "", partial(value_text, card))
    return vars(card)["reminder"]


def _done(card: Frozen) -> object:
    """A card's abilities speak for themselves."""
    if not isinstance(card, Card):
        return vars(card)["effect"], vars(card)["abilities"]
    fields = vars(card) | {"effect": own_effects(card)}
    return [fields[spec.attribute] for spec in specs(type(card)) if spec.holds_steps]


def _models(compilation: Compilation) -> dict[Key, Frozen]:
    pack = compilation.pack
    manifest = compilation.manifest or construct(Manifest, {"name": ""})
    cards = {key_of(card): card for card in pack.every(Declared)}
    return {MANIFEST: manifest, SETTINGS: pack.settings, **cards}


def _likeness(key: Key, card: Frozen) -> object:
    return key.kind, *(value for name, value in vars(card).items() if name != "name")


def _changed_fields(
    key: Key, before: Frozen, after: Frozen, old: Compilation, new: Compilation
) -> Iterator[FieldChange]:
    if isinstance(before, Manifest) and isinstance(after, Manifest) and before.name != after.name:
        yield FieldChange("name", [quoted(before.name)], [quoted(after.name)])
    known = old.places.reader.table.of(key.kind) | new.places.reader.table.of(key.kind)
    for spec in known.values():
        one, other = value_in(before, spec.name), value_in(after, spec.name)
        # `exits: none` is finished where no `exits` isn't, though both hold nothing.
        if one == other and NEEDED not in spec.marks:
            continue
        was, now = _written(key, spec, old), _written(key, spec, new)
        if was is None or now is None:
            if was != now:
                unsaid = one if was is None else other
                yield FieldChange(
                    spec.name, was, now, None if unsaid in (None, ()) else spell(unsaid)
                )
        elif one != other and was != now:
            yield FieldChange(spec.name, was, now)


def _written(key: Key, spec: FieldSpec, compilation: Compilation) -> list[str] | None:
    places = compilation.places
    found = places.field(key, spec.attribute) if key in places.drafts else None
    return [text for text, _ in found[1].values] if found else None


def _fields(key: Key, compilation: Compilation) -> Sequence[tuple[str, list[str]]]:
    known = compilation.places.reader.table.of(key.kind).values()
    texts = ((spec.name, _written(key, spec, compilation)) for spec in known)
    return [(name, text) for name, text in texts if text is not None]
