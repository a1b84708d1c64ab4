from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import rulebook_of
from lu_lang.checks.remembering import of_named_cards
from lu_lang.compile.places import key_of
from lu_lang.english import quoted
from lu_lang.model.scenarios import Scenario

if TYPE_CHECKING:
    from lu_lang.engine.scenarios.running import Failure


def find(context: Context) -> Iterator[Finding]:
    # A mistake in any card could change what a scenario shows.
    if not context.whole:
        return
    # An expansion may rightly change the cards that its base's scenarios are about.
    for scenario in filter(context.is_own, context.pack.scenarios):
        if failure := _failure(context, scenario):
            line = failure.line
            span = context.places.of(scenario, None if line is None else "script", line)
            verb = "can't be played" if failure.is_unfinished else "fails"
            message = f"The scenario {quoted(scenario.name)} {verb}. {failure.message}"
            yield Finding(
                message,
                span,
                failure.hints or (_HINT,),
                (),
                "warning" if failure.is_unfinished else None,
            )


def _failure(context: Context, scenario: Scenario) -> "Failure | None":
    from lu_lang.engine.scenarios.running import run_scenario

    work = partial(run_scenario, context.shared(rulebook_of), scenario)
    return of_named_cards(context, key_of(scenario), work, lambda: [scenario])


_HINT = "Mend the card or the scenario, whichever is wrong."
_SCENARIO = """\
hero "Porter" {{ attack: 2 }}
creature "Rat" {{
  health: 5
  attack: d4
}}
scenario "A rat's bite" {{
  heroes: "Porter"
  monsters: "Rat"
  script:
    - the dice show 3
    - "Rat" attacks "Porter"
    - expect health of "Porter" = {}
}}
"""

CHECK = Check(
    code="scenario-failed",
    severity="error",
    summary="A scenario doesn't turn out as it says.",
    explanation=(
        "Each scenario is played through the engine with its fixed rolls and choices. The first "
        "line that can't be done, or that expects something untrue, is marked. Either a card or "
        "the scenario is wrong. A scenario that needs an unfinished card gives only a warning."
    ),
    bad=_SCENARIO.format(11),
    mended=_SCENARIO.format(12),
    find=find,
)
