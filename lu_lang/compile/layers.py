"""Settles which declarations count, as each pack adds to, changes or removes from its bases."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from lu_lang.compile.scope import Key, family, shown, written
from lu_lang.diagnostics import Diagnostic, Label
from lu_lang.english import a, capitalised, did_you_mean, listed, ticked
from lu_lang.model.kinds import CARD_KINDS, EVERYDAY_KINDS, KINDS
from lu_lang.names import NearNames, bare_name, name_key, near_names
from lu_lang.source import Span
from lu_lang.syntax.tree import Declaration, Document
from lu_lang.syntax.values import RESERVED

MANIFEST_FILE = "pack.lu"
_LOOKS_LIKE_DICE = re.compile(r"d[0-9]+")

Layer = Sequence[Document]
"""The files of one pack."""


@dataclass(slots=True, eq=False)
class Draft:
    """A declaration, followed by the `change` declarations that later packs lay over it."""

    key: Key
    parts: list[Declaration]
    layer: int
    doubtful: bool = False
    """Its header had a mistake, so it may not be what the designer meant."""
    first_layer: int = field(init=False)
    """That of the declaration itself, where `layer` is that of the last change to it."""

    def __post_init__(self) -> None:
        self.first_layer = self.layer


@dataclass
class SettledLayers:
    drafts: dict[tuple[str, str], Draft] = field(default_factory=dict)
    rejected: list[Draft] = field(default_factory=list)
    """Declarations that don't count, but whose fields are still checked."""
    settings: list[Declaration] = field(default_factory=list)
    manifest: Declaration | None = None
    pack_layers: dict[str, list[int]] = field(default_factory=dict)
    """Where the pack of each name lies."""
    lost_text: list[str] = field(default_factory=list)
    lost_kinds: set[str] = field(default_factory=set)
    removed: dict[str, Declaration] = field(default_factory=dict)
    alterable: dict[tuple[str, int], NearNames] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def report(self, code: str, message: str, span: Span, *hints: str) -> None:
        self.diagnostics.append(Diagnostic(code, message, span, hints))


def settle(layers: Sequence[Layer]) -> SettledLayers:
    """`layers` has the bases first."""
    settled = SettledLayers()
    for depth, layer in enumerate(layers):
        singles: dict[str, Declaration] = {}
        for declaration, kind in _with_known_kinds(layer, settled):
            if kind in CARD_KINDS:
                _take_card(declaration, kind, depth, settled)
            else:
                _take_single(declaration, kind, singles, settled)
        settled.manifest = singles.get("pack")
        if settled.manifest and settled.manifest.name:
            settled.pack_layers.setdefault(settled.manifest.name, []).append(depth)
        settled.settings += [singles["settings"]] if "settings" in singles else []
    return settled


def _with_known_kinds(layer: Layer, settled: SettledLayers) -> Iterator[tuple[Declaration, str]]:
    for document in layer:
        settled.diagnostics += document.diagnostics
        settled.lost_text += document.lost_text
        settled.lost_kinds.update(KINDS if document.lost_declaration else ())
        reported = {diagnostic.span.line: diagnostic for diagnostic in document.diagnostics}
        for declaration in document.declarations:
            kind = declaration.kind
            if kind in KINDS:
                yield declaration, kind
                continue
            near = [EVERYDAY_KINDS[kind]] if kind in EVERYDAY_KINDS else near_names(kind, KINDS)
            hints = did_you_mean(ticked(near)) or (
                f"The kinds are {listed(ticked(sorted(KINDS)), most=50)}.",
                "If this line is a note, put `#` in front of it.",
            )
            if declaration.header.line not in reported:
                message = f"`{kind}` isn't a kind of declaration."
                span = declaration.kind_span
                settled.diagnostics.append(
                    Diagnostic("syntax-error", message, span, hints, replacements=tuple(near))
                )
            settled.lost_text.append(
                document.source.text[declaration.header.start : declaration.end]
            )
            settled.lost_kinds.update(near or (KINDS if declaration.fields else ()))


def _take_single(
    declaration: Declaration, kind: str, singles: dict[str, Declaration], settled: SettledLayers
) -> None:
    header = declaration.header
    if kind in singles:
        others = (Label(singles[kind].header, "The other one is here."),)
        message, hint = f"A pack has only one `{kind}` declaration.", "Merge the two."
        settled.diagnostics.append(Diagnostic("duplicate-name", message, header, (hint,), others))
        return
    singles[kind] = declaration
    if declaration.damaged:
        return
    if declaration.verb or (kind == "settings") != (declaration.name is None):
        right = "settings {" if kind == "settings" else 'pack "My Game" {'
        settled.report(
            "syntax-error", f"That isn't how `{kind}` starts.", header, f"Write `{right}`."
        )
    elif kind == "pack" and PurePath(declaration.source.path).name != MANIFEST_FILE:
        hint = f"Move it to a file called {MANIFEST_FILE}, at the top of the pack's folder."
        settled.report("syntax-error", f"`pack` belongs in {MANIFEST_FILE}.", header, hint)


def _take_card(declaration: Declaration, kind: str, depth: int, settled: SettledLayers) -> None:
    name = declaration.name or ""
    mistake = _name_mistake(declaration, kind)
    if mistake and not declaration.damaged:
        settled.diagnostics.append(mistake)
    if not CARD_KINDS[kind].quoted:
        name = bare_name(name)
    draft = Draft(Key(kind, name), [declaration], depth, doubtful=mistake is not None)
    if not name.strip() or (mistake and name in RESERVED):
        settled.rejected.append(draft)
        settled.lost_text.append(declaration.header.text)
        return
    slot = (family(kind), name_key(name))
    earlier = settled.drafts.get(slot)
    if declaration.verb is None and earlier is None:
        settled.drafts[slot] = draft
    elif earlier and (declaration.verb is None or earlier.layer == depth):
        settled.diagnostics.append(_duplicate(draft, earlier))
        earlier.doubtful = True
        settled.rejected.append(draft)
    elif earlier is None or (earlier.key.kind != kind and declaration.verb != "replace"):
        settled.diagnostics.append(_nothing_to_alter(draft, settled))
        draft.doubtful = True
        settled.rejected.append(draft)
        settled.lost_text.append(name)
    elif declaration.verb == "replace":
        draft.key = Key(kind, earlier.key.name)
        settled.drafts[slot] = draft
    elif declaration.verb == "change":
        earlier.parts.append(declaration)
        earlier.layer = depth
    else:
        del settled.drafts[slot]
        settled.removed[name_key(name)] = declaration
        if declaration.fields:
            hint = "Take out the braces and the fields, or use `change`."
            settled.report("syntax-error", "`remove` takes no fields.", declaration.header, hint)


def _name_mistake(declaration: Declaration, kind: str) -> Diagnostic | None:
    name, quoted = declaration.name, CARD_KINDS[kind].quoted
    if name is None or not name.strip():
        message = f"This {kind} needs a name."
        hint = f"For example: `{kind} {written(kind, 'Name' if quoted else 'name')}`."
    elif quoted and not declaration.quoted:
        message = f"{capitalised(a(kind))} has its name in double quotes."
        hint = f'Write `{kind} "{declaration.name_span.text}"`.'
    elif declaration.quoted and not quoted:
        message = f"{capitalised(a(kind))} has a one-word name, without quotes."
        hint = f"Write `{kind} {'_'.join(name.lower().split())}`."
    elif not quoted and (reserved := reserved_word(name, declaration.name_span)):
        return reserved
    else:
        return None
    return Diagnostic("syntax-error", message, declaration.name_span, (hint,))


def reserved_word(name: str, span: Span) -> Diagnostic | None:
    if name in RESERVED:
        message = f"`{name}` is a reserved word, so it can't be a name."
        hint = f"Pick another. The reserved words are {listed(ticked(sorted(RESERVED)), most=30)}."
    elif _LOOKS_LIKE_DICE.fullmatch(name):
        message = f"`{name}` is reserved: it already means a die with numbered faces."
        hint = "Pick another name."
    else:
        return None
    return Diagnostic("syntax-error", message, span, (hint,))


def _duplicate(draft: Draft, earlier: Draft) -> Diagnostic:
    kind, name = draft.key
    hint = "Rename one of them, or take one out."
    if earlier.layer < draft.layer:
        hint = f"To override the other pack's, write `replace {kind}` or `change {kind}`."
    elif "copies" in CARD_KINDS[kind].model_fields:
        hint += " For several of one card, use `copies`."
    message = f"There is already {a(earlier.key.kind)} called {shown(kind, name)}."
    others = (Label(earlier.parts[-1].name_span, "The other one is here."),)
    return Diagnostic("duplicate-name", message, draft.parts[0].name_span, (hint,), others)


def _nothing_to_alter(draft: Draft, settled: SettledLayers) -> Diagnostic:
    kind, name = draft.key
    declaration = draft.parts[0]
    if (kind, draft.layer) not in settled.alterable:
        earlier = (other for other in settled.drafts.values() if other.layer < draft.layer)
        names = (other.key.name for other in earlier if other.key.kind == kind)
        settled.alterable[kind, draft.layer] = NearNames(names)
    near = settled.alterable[kind, draft.layer].to(name)
    hints = did_you_mean([shown(kind, other) for other in near]) or (
        f"To add a new {kind}, leave out `{declaration.verb}`.",
    )
    message = f"No pack that this one extends has the {draft.key} to {declaration.verb}."
    replacements = tuple(written(kind, other) for other in near)
    return Diagnostic(
        "unknown-name", message, declaration.name_span, hints, replacements=replacements
    )
