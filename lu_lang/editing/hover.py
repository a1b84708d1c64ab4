"""What to say about the place under the pointer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from lu_lang.authoring.browsing import card_of, entry_of
from lu_lang.authoring.insights import Insight, card_insights, field_insights
from lu_lang.compile.packs import Compilation
from lu_lang.compile.scope import Key
from lu_lang.editing.cursor import Cursor
from lu_lang.editing.mentions import NameUse, mention_at, owner_of
from lu_lang.english import listed, ticked
from lu_lang.model.base import Declared
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import FieldSpec, fields_by_name
from lu_lang.model.kinds import KINDS
from lu_lang.model.settings import Settings
from lu_lang.model.spelling import spell
from lu_lang.model.values import Card
from lu_lang.source import Span
from lu_lang.wording.glossary import rules_with_meanings
from lu_lang.wording.plain_text import fence


class Hover(NamedTuple):
    span: Span
    markdown: Callable[[], str]
    """Runs the analyses. It reads only the frozen model, so any thread may call it."""


def hover_at(cursor: Cursor) -> Hover | None:
    declaration, offset, compilation = cursor.declaration, cursor.offset, cursor.compilation
    if declaration is None or declaration.kind not in KINDS:
        return None
    if declaration.kind_span.start <= offset <= declaration.kind_span.end:
        return Hover(declaration.kind_span, lambda: _kind_text(declaration.kind))
    mention = mention_at(cursor)
    value: tuple[Span, tuple[object, ...]] | None = None
    if cursor.field:
        field, spec = cursor.field
        if offset <= field.name_end:
            return Hover(
                Span(declaration.source, field.start, field.name_end), lambda: _about(spec)
            )
        for text, start in field.values:
            if start <= offset <= start + len(text):
                items = compilation.places.reader.read(spec, text).items
                value = Span(declaration.source, start, start + len(text)), items
    span = mention.span if mention else value[0] if value else None
    if span is None:
        return None
    source = _source_text(mention, compilation) if mention else ""
    owner = card_of(owner_of(declaration, compilation), compilation)
    named = card_of(mention.key, compilation) if mention else None
    is_wording = cursor.field and cursor.field[1].name in ("text", "reminder", "abilities")
    worded = owner if is_wording else named if _has_own_words(named) else None

    def markdown() -> str:
        insights = field_insights(owner, value[1], compilation.pack) if owner and value else []
        insights += card_insights(named, compilation.pack) if named else []
        if worded and (rules := rules_with_meanings(worded)):
            insights.append(Insight("Rules text", rules))
        return "\n\n".join(filter(None, [*_insight_texts(insights, compilation), source]))

    return Hover(span, markdown)


def _has_own_words(card: Declared | None) -> bool:
    return isinstance(card, Ability) or (
        isinstance(card, Card) and bool(card.text or card.abilities)
    )


def _kind_text(kind: str) -> str:
    fields = ticked(fields_by_name(KINDS[kind]))
    return f"**{kind}**: {KINDS[kind].__doc__}\n\nFields: {listed(fields, most=50)}."


def _about(spec: FieldSpec) -> str:
    takes = f"{'Each item is' if spec.many else 'It takes'} {spec.form.what}"
    usual = f" Left out, it is `{spell(spec.default)}`." if spec.default not in (None, ()) else ""
    usual += " A finished card needs it." if spec.is_needed else ""
    return f"**{spec.name}**: {spec.description}\n\n{takes}, as in `{spec.form.example}`.{usual}"


def _source_text(mention: NameUse, compilation: Compilation) -> str:
    """What a reference leads to. A declaration's own text is already in view."""
    key: Key = mention.key
    if key.kind == "setting":
        return _about(fields_by_name(Settings)[key.name])
    if mention.declares or key not in compilation.places.drafts:
        return ""
    return _fenced(entry_of(key, compilation.places).text, "lu")


def _insight_texts(insights: list[Insight], compilation: Compilation) -> Iterator[str]:
    yield from (_fenced("\n".join([title, *lines]), "text") for title, lines in insights)
    if insights and compilation.diagnostics:
        yield "The pack has mistakes. Once they are mended, this may change."


def _fenced(text: str, language: str) -> str:
    """A pack's text never leaves its code block, so it can't be read as a link or a picture."""
    return f"{fence(text)}{language}\n{text}\n{fence(text)}"
