"""The exact odds of checks and challenges."""

from collections.abc import Sequence
from functools import partial, reduce
from typing import TYPE_CHECKING, NamedTuple

from lu_lang.analysis.dice.check_odds import CheckOdds, odds_table
from lu_lang.analysis.dice.given import RESULT
from lu_lang.compile.questions import compile_question
from lu_lang.diagnostics import UsageError
from lu_lang.english import listed, ticked
from lu_lang.model import formulas as f
from lu_lang.model.base import Declared, construct
from lu_lang.model.dice_checks import DiceCheck, Matchup, MatchupQuestion, Outcome
from lu_lang.model.fields import phrases
from lu_lang.model.figures import Status
from lu_lang.model.items import Item
from lu_lang.model.pack import Pack
from lu_lang.model.scenes import Challenge, Scene
from lu_lang.model.spelling import spell
from lu_lang.names import name_key, words_of
from lu_lang.questions.conditions import compile_condition, cuts_of, read_given
from lu_lang.rules.dice_checks import DiceCheckRules, needed_check, pool_text
from lu_lang.workspace.loading import PackLike, loaded

if TYPE_CHECKING:
    from lu_lang.analysis.dice.challenge_odds import HeroOdds

_TABLE_SIZE = 10


class OddsTable(NamedTuple):
    check: DiceCheck
    rows: list[CheckOdds]
    """One for each combination of sizes."""


def check_odds(pack: PackLike, dice: str) -> CheckOdds:
    """The exact odds of one pool: `"3 white against 2 black"`."""
    rows = check_table(pack, dice).rows
    if len(rows) > 1:
        raise UsageError("This asks about several pools.", "`check_table` answers that.")
    return rows[0]


def check_table(pack: PackLike, dice: str) -> OddsTable:
    """The same for ranges, `"1..4 white against 0..2 black"`, or by a check's name up to 10."""
    pack = loaded(pack)
    check, sizes, asked = read_given(dice, partial(_read_dice, pack))
    return OddsTable(check, odds_table(DiceCheckRules(pack, check, asked.condition), sizes, *asked))


class _Supposed(NamedTuple):
    tracks: dict[str, int]
    condition: f.Formula | None


def _read_dice(
    pack: Pack, dice: str, condition: str | None
) -> tuple[DiceCheck, dict[str, range], _Supposed]:
    if check := pack.lookup(DiceCheck, dice):
        sides = ((check.rolls, 1), (check.against, 0))
        sizes = {side[0].pool: range(low, _TABLE_SIZE + 1) for side, low in sides if side}
    else:
        asked: Matchup = compile_question(pack, dice, MatchupQuestion, "question")
        spreads = (*asked.rolls, *asked.against)
        sizes = {spread.pool: spread.counts.numbers() for spread in spreads}
        if len(sizes) < len(spreads):
            raise UsageError("The question names the same dice twice.", "Give each number once.")
        check = _check_for(pack, asked)
    return check, sizes, _supposed(pack, check, condition)


def _read_challenge(pack: Pack, name: str, condition: str | None) -> tuple[Challenge, _Supposed]:
    card = pack.find(Challenge, name)
    return card, _supposed(pack, needed_check(pack, card), condition)


def _supposed(pack: Pack, check: DiceCheck, text: str | None) -> _Supposed:
    """`TRACK = N` sets a track that the check reads. The rest is a condition on the roll."""
    if text is None:
        return _Supposed({}, None)
    names = [*(it.outcome for it in check.outcomes), *(it.quantity for it in check.counts)]
    text = f"{RESULT} = {text}" if pack.lookup(Outcome, text) else text
    read = DiceCheckRules(pack, check).starting_tracks
    tracks, tests = {}, []
    for test in _conjuncts(compile_condition(pack, text, names)):
        match test:
            case f.Compare(
                left=f.TrackValue(track=track), operator="equal", right=f.Number(value=value)
            ) if track in read:
                tracks[track] = value
            case _:
                _vet(test, check, {RESULT, *names, *read})
                tests.append(test)
    return _Supposed(tracks, reduce(_both, tests) if tests else None)


def _conjuncts(condition: f.Formula) -> list[f.Formula]:
    if isinstance(condition, f.Logic) and condition.operator == "and":
        return _conjuncts(condition.left) + _conjuncts(condition.right)
    return [condition]


def _both(left: f.Formula, right: f.Formula) -> f.Formula:
    return construct(f.Logic, {"left": left, "operator": "and", "right": right})


def _vet(condition: f.Formula, check: DiceCheck, numbers: set[str]) -> None:
    for part in phrases(condition):
        if isinstance(part, f.DiceLeft):
            is_known = part.pool in check.pools
        else:
            is_known = part.track in numbers if isinstance(part, f.TrackValue) else not part.needs()
        if not is_known:
            hint = "A condition can use `result is OUTCOME`, its counts and the dice that are left."
            raise UsageError(f"`{check.name}` knows nothing of `{spell(part)}`.", hint)


def challenge_odds(
    pack: PackLike, challenge: str, having: Sequence[str] = (), darkness: int | None = None
) -> list["HeroOdds"]:
    """Each hero's pool and its odds. `having` names statuses and items that they all have too."""
    pack = loaded(pack)
    from lu_lang.analysis.dice.challenge_odds import odds_by_hero
    from lu_lang.questions.situations import mission_or_plain, on_scale

    card, asked = read_given(challenge, partial(_read_challenge, pack))
    if not pack.heroes:
        raise UsageError("This pack has no hero to face it.", 'Add one: `hero "Name" { ... }`.')
    if darkness is not None:
        on_scale(darkness, mission_or_plain(pack, None))
    extras = [_status_or_item(pack, it) for it in having]
    return list(odds_by_hero(pack, card, extras, darkness, *asked))


def subject_of(pack: Pack, question: str) -> type[Declared] | None:
    """The kind that a question for `lu odds` is about, if it is a check, a challenge or a scene."""
    if not pack.checks:
        return None
    for name, _ in cuts_of(question):
        if pack.lookup(Declared, name):
            kinds: tuple[type[Declared], ...] = (DiceCheck, Challenge, Scene)
            return next((kind for kind in kinds if pack.lookup(kind, name)), None)
    words = {"against", "vs", *(name_key(it.name) for it in pack.checks)}
    words.update(name_key(name) for it in pack.pools for name in (it.name, *it.also))
    return None if words.isdisjoint(words_of(question)) else DiceCheck


def challenge_in(pack: Pack, question: str) -> Challenge:
    return read_given(question, partial(_read_challenge, pack))[0]


def _check_for(pack: Pack, asked: Matchup) -> DiceCheck:
    def fits(check: DiceCheck) -> bool:
        sides = ((asked.rolls, check.rolls), (asked.against, check.against))
        return all({it.pool for it in ours} <= {it.pool for it in its} for ours, its in sides)

    checks = [pack.named(DiceCheck)[asked.check]] if asked.check else pack.checks
    fitting = [check for check in checks if fits(check)]
    if len(fitting) > 1:
        message = f"The checks {listed(ticked(it.name for it in fitting))} all roll these dice."
        raise UsageError(message, f"Put one in front, as in `{fitting[0].name}: {spell(asked)}`.")
    if not fitting:
        hints = [
            f"`{it.name}` starts with {pool_text(it, DiceCheckRules(pack, it).start)}."
            for it in checks
        ]
        raise UsageError("No check rolls these dice on these sides.", *hints[:5])
    return fitting[0]


def _status_or_item(pack: Pack, name: str) -> Status | Item:
    return pack.lookup(Item, name) or pack.find(Status, name)
