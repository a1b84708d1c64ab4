"""The declarations that differ. Models are compared, so layout and comments count for nothing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from lu_lang.comparison.results import CardChange, FieldChange
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import MANIFEST, SETTINGS, key_of
from lu_lang.compile.scope import Key
from lu_lang.english import quoted
from lu_lang.model.base import NEEDED, Declared, Frozen, construct
from lu_lang.model.fields import FieldSpec, specs
from lu_lang.model.kinds import KINDS
from lu_lang.model.manifest import Manifest
from lu_lang.model.spelling import spell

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


def _models(compilation: Compilation) -> dict[Key, Frozen]:
    pack = compilation.pack
    manifest = compilation.manifest or construct(Manifest, {"name": ""})
    cards = {key_of(card): card for card in pack.every(Declared)}
    return {MANIFEST: manifest, SETTINGS: pack.settings, **cards}


def _likeness(key: Key, card: Frozen) -> object:
    return key.kind, *(getattr(card, spec.attribute) for spec in specs(type(card)))


def _changed_fields(
    key: Key, before: Frozen, after: Frozen, old: Compilation, new: Compilation
) -> Iterator[FieldChange]:
    if isinstance(before, Manifest) and isinstance(after, Manifest) and before.name != after.name:
        yield FieldChange("name", [quoted(before.name)], [quoted(after.name)])
    for spec in specs(type(after)):
        one, other = getattr(before, spec.attribute), getattr(after, spec.attribute)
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
    texts = ((spec.name, _written(key, spec, compilation)) for spec in specs(KINDS[key.kind]))
    return [(name, text) for name, text in texts if text is not None]
