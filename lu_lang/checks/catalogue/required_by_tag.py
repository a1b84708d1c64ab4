from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.compile.places import key_of
from lu_lang.diagnostics import Label
from lu_lang.model.fields import fields_by_name
from lu_lang.model.items import Item
from lu_lang.model.steps import Nothing


def find(context: Context) -> Iterator[Finding]:
    demanding = {tag.name: tag for tag in context.pack.tags if tag.requires}
    for item in context.pack.every(Item) if demanding else ():
        wanted = {
            field: demanding[tag]
            for tag in item.tags
            if tag in demanding
            for field in demanding[tag].requires
        }
        for field, tag in wanted.items():
            spec = fields_by_name(type(item))[field]
            if _is_empty(getattr(item, spec.attribute)) and context.sure(item, spec.attribute):
                yield Finding(
                    f"The {key_of(item)} has no `{field}`, and every `{tag.name}` needs one.",
                    context.places.of(item),
                    (f"Add a line such as `{field}: {spec.form.example}`.",),
                    (Label(context.places.of(tag, "requires"), "The tag asks for it here."),),
                )


def _is_empty(value: object) -> bool:
    return not value or (isinstance(value, tuple) and all(isinstance(it, Nothing) for it in value))


_PACK = """\
tag tonic {{ requires: side effect }}
potion "Pick-Me-Up" {{
  tags: tonic
  effect: as an action: heal self by 4
{}}}
"""

CHECK = Check(
    code="required-by-tag",
    severity="error",
    summary="An item lacks a field that one of its tags requires.",
    explanation=(
        "A tag can say what every item of its sort must have, such as a `side effect` or a "
        "`price`. A side effect of `do nothing` doesn't count."
    ),
    bad=_PACK.format(""),
    mended=_PACK.format("  side effect: lower full health of self by 1\n"),
    find=find,
)
