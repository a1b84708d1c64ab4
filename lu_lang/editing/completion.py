"""What can be typed next. The grammar gives the words, and the model and the pack the names."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from lu_lang.checks.registry import all_checks
from lu_lang.compile.fields import FieldReader, wanted_by
from lu_lang.compile.packs import Compilation
from lu_lang.compile.scope import Key, Scope, written
from lu_lang.editing.cursor import Cursor
from lu_lang.english import quoted
from lu_lang.model.base import Ref
from lu_lang.model.context import SUPPLIED_BY
from lu_lang.model.fields import FieldSpec, fields_by_name, specs
from lu_lang.model.formulas import BLANK, ITEM_KINDS
from lu_lang.model.items import Attachment, Base, Item
from lu_lang.model.kinds import CARD_KINDS, KINDS
from lu_lang.model.own_fields import OWNER_KINDS
from lu_lang.model.settings import Settings
from lu_lang.rules.builds import GearPart, misfit
from lu_lang.syntax import quotes
from lu_lang.syntax.continuations import PROBE, continuations
from lu_lang.syntax.tree import VERBS, Declaration
from lu_lang.workspace.finding import bundled_packs

_OPEN_QUOTE = f"[{quotes.QUOTES}]"
_MARKS = re.compile(
    rf"{quotes.QUOTED}|(?P<open>{_OPEN_QUOTE}[^{{}}]*)|(?P<note>#.*)|(?P<brace>[{{}}])"
)
_VALUE_START = re.compile(r"\s*(?:[^\W\d][\w\s-]*:|[-−–—•*]\s)")
_WORD_END = re.compile(r"(?:(?<!\w)[^\W\d]\w*)?$")
_BUILD = re.compile(rf'{quotes.QUOTED}\s*with(?:\s|,|and|{quotes.QUOTED})*?"{PROBE}"', re.I)
_CODE_END = re.compile(r"[\w-]*$")


class Suggestion(NamedTuple):
    text: str
    role: Literal["name", "field", "kind", "word"]
    detail: str = ""
    about: str = ""
    snippet: str = ""


class Offer(NamedTuple):
    """Each suggestion would replace the text between the offsets."""

    start: int
    end: int
    suggestions: list[Suggestion]


def complete(cursor: Cursor) -> Offer:
    text, offset = cursor.document.source.text, cursor.offset
    line_start = text.rfind("\n", 0, offset) + 1
    marks = list(_MARKS.finditer(text, line_start, offset))
    if marks and marks[-1]["note"]:
        return Offer(offset, offset, [])
    start = max((mark.end() for mark in marks if mark["brace"]), default=line_start)
    if marks and marks[-1]["open"]:
        closed = re.compile(quotes.QUOTED).match(text, typing := marks[-1].start())
        end = (
            closed.end()
            if closed and closed.end() > offset and _all_closed(text, typing)
            else offset
        )
    else:
        typing = start + _start_of(_WORD_END, text[start:offset])
        end = offset
    brace = _open_brace(text, offset)
    declaration = None if brace is None else cursor._replace(offset=brace).declaration
    if declaration is None:
        return Offer(typing, end, list(_headers(text[start:typing].lower().split(), cursor)))
    lead = _VALUE_START.match(text, start, offset)
    if lead is None:
        typing = offset - len(text[start:offset].lstrip())
        return Offer(typing, offset, list(_fields(declaration, typing, cursor.compilation)))
    if cursor.field is None:
        return Offer(offset, offset, [])
    spec = cursor.field[1]
    if spec.form.rule == "code":
        typing = start + _start_of(_CODE_END, text[start:offset])
        codes = [Suggestion(code, "name", about=c.summary) for code, c in all_checks().items()]
        return Offer(typing, offset, codes)
    return Offer(typing, end, list(_values(text[lead.end() : typing], spec, cursor)))


def _start_of(ending: re.Pattern[str], text: str) -> int:
    match = ending.search(text, max(0, len(text) - 200))
    return match.start() if match else len(text)


def _all_closed(text: str, start: int) -> bool:
    """Otherwise the next quote on the line opens another name."""
    line = text[start:].partition("\n")[0]
    return not any(mark["open"] for mark in _MARKS.finditer(line))


def _open_brace(text: str, end: int) -> int | None:
    """Read from the text, for the parser may end a declaration at a half-typed line."""
    while end > 0:
        start = text.rfind("\n", 0, end) + 1
        if braces := [mark for mark in _MARKS.finditer(text, start, end) if mark["brace"]]:
            return braces[-1].start() if braces[-1][0] == "{" else None
        end = start - 1
    return None


def _headers(words: list[str], cursor: Cursor) -> Iterator[Suggestion]:
    bases = cursor.compilation.layers[:-1]
    if not words:
        for kind, model in KINDS.items():
            yield Suggestion(kind, "kind", about=model.__doc__ or "", snippet=_skeleton(kind))
        yield from (Suggestion(verb, "word") for verb in VERBS if bases)
    elif words[0] in VERBS and len(words) == 1:
        yield from (Suggestion(kind, "kind") for kind in CARD_KINDS)
    elif words[0] in VERBS and len(words) == 2:
        inherited = (d for layer in bases for document in layer for d in document.declarations)
        names = {d.name for d in inherited if d.kind == words[1] and d.name}
        yield from (Suggestion(written(words[1], n), "name", words[1]) for n in sorted(names))


def _skeleton(kind: str) -> str:
    """A declaration with the fields that it can't do without, in the editor's snippet syntax."""
    model = KINDS[kind]
    name = {True: ' "$1"', False: " $1", None: ""}[getattr(model, "quoted", None)]
    needed = [spec for spec in specs(model) if spec.is_needed]
    lines = [f"\t{spec.name}: ${at}\n" for at, spec in enumerate(needed, 2)]
    if name == " $1" and not lines:
        return kind + name
    return f"{kind}{name} {{\n" + ("".join(lines) or "\t$0\n") + "}"


def _fields(
    declaration: Declaration, typing: int, compilation: Compilation
) -> Iterator[Suggestion]:
    known = compilation.places.reader.fields_of(declaration) if declaration.kind in KINDS else {}
    given = {field.name: field.start for field in declaration.fields}
    retyping = typing in given.values()
    for spec in sorted(known.values(), key=lambda spec: not spec.is_needed):
        if given.get(spec.name, typing) == typing:
            text = spec.name if retyping else f"{spec.name}: "
            yield Suggestion(text, "field", spec.form.what, spec.description)


def _values(before: str, spec: FieldSpec, cursor: Cursor) -> Iterator[Suggestion]:
    for word, text in spec.arguments:
        before = re.sub(rf"(?i)\b{word}\b", text, before)
    words, sentences = continuations(before, wanted_by(spec))
    yield from dict.fromkeys(
        name for sentence in sentences for name in _names(sentence, spec, cursor.compilation)
    )
    words = [*words, *(spec.choices if sentences else ()), *(it for it, _ in spec.arguments)]
    if spec.form.rule == "owner_kind" and sentences:
        words = list(OWNER_KINDS)
    if spec.name == "extends" and sentences:
        yield from (Suggestion(quoted(name), "name", "pack") for name in bundled_packs())
    if spec.many and not before.strip():
        words = [*words, "none"]
    yield from (Suggestion(word, "word") for word in words)


def _names(sentence: str, spec: FieldSpec, compilation: Compilation) -> Iterator[Suggestion]:
    """Those that can stand where the sentence has the probe."""
    listener = _Listener()
    for problem in FieldReader(listener).read(spec, sentence).problems:
        # A field that can't speak of figures, counters or tracks is offered none.
        is_unknown = not {SUPPLIED_BY["table"], SUPPLIED_BY["progress"]}.isdisjoint(problem.hints)
        if is_unknown and problem.end > sentence.index(PROBE):
            return
    keys = _names_of(listener.kinds, compilation)
    if Attachment.keyword in listener.kinds and (build := _BUILD.search(sentence)):
        keys = _fitting(keys, build[0], compilation)
    for kind, name in keys:
        if name.startswith(listener.typed):
            yield Suggestion(written(kind, name.removeprefix(listener.typed)), "name", kind)


class _Listener(Scope):
    """Hears which kinds the compiler would take for the name being typed."""

    kinds: tuple[str, ...] = ()
    typed = ""
    """The first words of a name that has several."""

    def resolve(self, name: str, ref: Ref) -> Key:
        if PROBE in name:
            self.kinds, self.typed = ref.kinds, name.partition(PROBE)[0]
        return Key(ref.kinds[0], name)


def _names_of(kinds: tuple[str, ...], compilation: Compilation) -> list[Key]:
    keys = [key for key in compilation.places.drafts if key.kind in kinds]
    if "symbol" in kinds:
        faces = (face for die in compilation.pack.dice for face in die.faces)
        symbols = {BLANK, *(symbol for face in faces for symbol in face.symbols)}
        keys += [Key("symbol", symbol) for symbol in symbols]
    if "pack" in kinds:
        headers = (d for document in compilation.documents for d in document.declarations)
        keys += [Key("pack", d.name) for d in headers if d.kind == "pack" and d.name]
    if "setting" in kinds:
        keys += [Key("setting", name) for name in fields_by_name(Settings)]
    return sorted(keys, key=lambda key: key.name)


def _fitting(keys: list[Key], build: str, compilation: Compilation) -> list[Key]:
    """The parts that can join `"Base" with "Part" and ...`."""
    scope, items = compilation.places.reader.scope, compilation.pack.named(Item)
    names = [quotes.unquoted(name) for name in re.findall(quotes.QUOTED, build)]
    base, *attached = (
        next((items[key.name] for key in scope.lookup(name, ITEM_KINDS)), None) for name in names
    )
    parts = [part for part in attached if isinstance(part, GearPart)]
    return [
        key
        for key in keys
        if isinstance(part := items.get(key.name), GearPart)
        and part.slot
        and not (isinstance(base, Base) and misfit(base, [*parts, part]))
    ]
