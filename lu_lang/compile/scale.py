"""Holds each Darkness against the scale, which the pack and each mission can set."""

from functools import cache

from lu_lang.compile.fields import Values
from lu_lang.compile.places import SETTINGS, Places
from lu_lang.compile.scope import Key
from lu_lang.diagnostics import Diagnostic
from lu_lang.model.base import ALONG_SCALE, ON_SCALE
from lu_lang.model.exits import Exit
from lu_lang.model.fields import FieldSpec, fields_by_name, specs
from lu_lang.model.kinds import KINDS
from lu_lang.model.settings import Settings
from lu_lang.model.spelling import spell
from lu_lang.model.values import Range
from lu_lang.source import Span

_SCALE = "darkness_scale"
WITH_SETTINGS = {kind for kind, model in KINDS.items() if issubclass(model, Settings)}


def check_scales(values: dict[Key, Values], places: Places, diagnostics: list[Diagnostic]) -> None:
    """A value off the scale is reported and dropped."""
    settings = values.get(SETTINGS, Values({}, set()))
    usual: Range = settings.given.get(_SCALE, fields_by_name(Settings)["darkness scale"].default)
    scales = [usual, *(found.given[_SCALE] for found in values.values() if _SCALE in found.given)]
    widest = Range.model_construct(low=min(s.low for s in scales), high=max(s.high for s in scales))
    if any(_SCALE in found.doubtful for found in values.values() if found.doubtful):
        return
    for key, (given, doubtful) in values.items():
        for spec in _scaled(key.kind):
            value = given.get(spec.attribute)
            if value is None:
                continue
            scale = given.get(_SCALE, usual) if key.kind in WITH_SETTINGS else widest
            low, high = (
                (scale.low, scale.high) if ON_SCALE in spec.marks else (-scale.high, scale.high)
            )
            for at, item in enumerate(value if spec.many else (value,)):
                item = item.number if isinstance(item, Exit) else item
                ends = (item.low, item.high) if isinstance(item, Range) else (item, item)
                if ends[0] < low or ends[1] > high:
                    span = places.of(key, spec.attribute, at)
                    diagnostics.append(_off_scale(spec, item, scale, span))
                    given.pop(spec.attribute, None)
                    doubtful.add(spec.attribute)


@cache
def _scaled(kind: str) -> list[FieldSpec]:
    return [
        spec for spec in specs(KINDS[kind]) if ON_SCALE in spec.marks or ALONG_SCALE in spec.marks
    ]


def _off_scale(spec: FieldSpec, value: object, scale: Range, span: Span) -> Diagnostic:
    if ON_SCALE in spec.marks:
        message = (
            f"Darkness goes from {scale.low} to {scale.high}, so {spell(value)} is off the scale."
        )
        hint = f"Stay within `{spell(scale)}`."
    else:
        message = f"Darkness goes from {scale.low} to {scale.high}, so it can't change by {value}."
        hint = f"Use a number from -{scale.high} to +{scale.high}."
    return Diagnostic("out-of-range", message, span, (hint,))
