"""The text of a new declaration, from the model's own account of its fields."""

from collections import Counter
from collections.abc import Iterator

from lu_lang.authoring.browsing import CardSource, entries, entry_of
from lu_lang.compile.fields import wanted_by
from lu_lang.compile.packs import Compilation
from lu_lang.compile.places import key_of
from lu_lang.compile.scope import written
from lu_lang.english import quoted
from lu_lang.formatter import format_text
from lu_lang.model.base import REQUIRED, construct
from lu_lang.model.fields import FieldSpec, fields_by_name
from lu_lang.model.kinds import CARD_KINDS
from lu_lang.model.settings import Settings
from lu_lang.model.spelling import spell
from lu_lang.syntax.continuations import continuations

_LONGEST_EXAMPLE = 60


def commented_card(kind: str, name: str, compilation: Compilation) -> str:
    """The needed and the usual fields are filled in, and the others are there to be switched on."""
    model = CARD_KINDS[kind]
    peers = [entry.fields for entry in entries(compilation, kind)]
    settings = fields_by_name(Settings) if issubclass(model, Settings) else {}
    counts = Counter(name for fields in peers for name in fields)
    missed = {attribute for attribute, _ in construct(model, {"name": name}).faults()}
    given, spare = [], []
    known = compilation.places.reader.table.of(kind).values()
    for spec in sorted(known, key=lambda spec: (-counts[spec.name], spec.name in settings)):
        needed = spec.is_needed or spec.attribute in missed
        # Values from one card go together, as a quest's `darkness` does with its `find`.
        usual = counts[spec.name] == len(peers) and not _is_free_text(spec)
        if (needed or usual) and peers and (values := peers[0].get(spec.name)):
            given += _field_lines(spec, values)
            continue
        reader = compilation.places.reader
        examples = _examples(spec, peers, compilation)
        example = next((text for text in examples if not reader.read(spec, text).problems), None)
        if needed and example:
            given += _field_lines(spec, [example])
        else:
            spare.append(f"# {spec.name}: {example or spec.form.example}  # {spec.description}")
    summary = (model.__doc__ or "").strip().partition("\n")[0]
    if spare:
        spare.insert(0, "\n# To use one of these, take away the # in front of it.")
    return format_text(
        "\n".join([f"# {summary}", f"{kind} {written(kind, name)} {{", *given, *spare, "}"])
    )


def _field_lines(spec: FieldSpec, values: list[str]) -> list[str]:
    if len(values) == 1:
        return [f"{spec.name}: {values[0]}  # {spec.description}"]
    return [f"{spec.name}:  # {spec.description}", *(f"- {value}" for value in values)]


def _is_free_text(spec: FieldSpec) -> bool:
    return spec.types == (str,) and spec.ref is None


def _examples(
    spec: FieldSpec, peers: list[dict[str, list[str]]], compilation: Compilation
) -> Iterator[str]:
    """Values to try, with those in the pack's own words first."""
    for fields in () if _is_free_text(spec) else peers:
        yield from (text for text in fields.get(spec.name, ()) if len(text) <= _LONGEST_EXAMPLE)
    if ref := spec.ref:
        yield from (
            written(*key) for key in sorted(compilation.places.drafts) if key.kind in ref.kinds
        )
    if spec.default and not spec.many:
        yield spell(spec.default)
    yield spec.form.example
    if REQUIRED in spec.marks:
        yield from continuations("", wanted_by(spec)).words


def first_mission(title: str, base: Compilation) -> str:
    """Cards for a new expansion. They stay out of the base's missions, whose odds stand."""
    if not base.pack.missions:
        return "# The expansion's own cards go here, or in any other .lu file of this folder.\n"
    original = base.pack.missions[0]
    room = quoted(f"{title}: First Room")
    fields = entry_of(key_of(original), base.places).fields
    fields["adds"] = [*(text for text in fields.get("adds", ()) if text.lower() != "none"), room]
    for personal in ("also", "flavour", "art"):
        fields.pop(personal, None)
    copy = CardSource(original.keyword, title, "", 0, fields)
    return format_text(
        f"""
        # A mission to make your own. It starts as a copy of {quoted(original.name)}.
        {copy.text}

        # Without `set aside`, this room would be in the deck of every mission.
        room {room} {{
          exits: -1, +1, +2
          set aside: yes
        }}

        # To alter a card of the other pack, write `change`, `replace` or `remove` before it:
        #
        # change mission {quoted(original.name)} {{
        #   last turn: {original.last_turn}
        # }}
        """
    )
