"""The findings that came and went, and the quests and claims whose verdicts changed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal

from lu_lang.analysis.exploration.explorer import Answer
from lu_lang.checks.baseline import entries
from lu_lang.claims.claims import judge
from lu_lang.claims.judging import Analyses
from lu_lang.claims.quick import quick_sentences
from lu_lang.comparison.results import FindingChange, VerdictChange
from lu_lang.comparison.version import Version
from lu_lang.english import quoted
from lu_lang.model.claims import Claim
from lu_lang.model.items import Quest
from lu_lang.model.pack import Pack
from lu_lang.model.spelling import spell


def finding_changes(old: Version, new: Version) -> list[FindingChange]:
    """A finding is known as a baseline knows it, so one that only moved is the same finding."""
    before, after = _findings(old, "gone"), _findings(new, "new")
    return [*_beyond(after, before), *_beyond(before, after)]


_Known = list[tuple[object, FindingChange]]


def _findings(version: Version, change: Literal["new", "gone"]) -> _Known:
    found = version.findings()
    return [
        (
            (it.severity, entry.loosely()),
            FindingChange(change, it.severity, it.code, entry.declaration, it.message),
        )
        for it, entry in zip(found, entries("", version.compilation, found), strict=True)
    ]


def _beyond(these: _Known, those: _Known) -> Iterator[FindingChange]:
    spare = Counter(identity for identity, _ in those)
    for identity, finding in these:
        spare[identity] -= 1
        if spare[identity] < 0:
            yield finding


def quest_changes(
    old: Version, new: Version, missions: Sequence[str], quests: Sequence[Quest]
) -> list[VerdictChange]:
    """Missions in which a quest changed alike share a row, with the first one's reason."""
    rows: dict[tuple[str, str, str], VerdictChange] = {}
    wanted = {quest.name for quest in quests}
    for name in missions:
        before, after = _answers(old, name, wanted), _answers(new, name, wanted)
        for quest in wanted:
            answer = after.get(quest)
            was, now = _verdicts(before.get(quest), answer)
            if was != now:
                reason = answer.reason if answer and answer.verdict != "possible" else ""
                row = VerdictChange(f"quest {quoted(quest)}", "", [], was, now, reason)
                rows.setdefault((quest, was, now), row).missions.append(name)
    return [rows[key] for key in sorted(rows)]


def _answers(version: Version, name: str, wanted: set[str]) -> dict[str, Answer]:
    explorer, mission = version.explorer, version.pack.mission(name)

    def work() -> dict[str, Answer]:
        quests = (quest for quest in explorer.quests_of(mission) if quest.name in wanted)
        return {quest.name: explorer.quest(mission, quest) for quest in quests}

    return version.of_routes(("verdicts", name, frozenset(wanted)), work)


def _verdicts(*answers: Answer | None) -> list[str]:
    """Turns are compared only where each is known to be the earliest."""
    timed = all(it and it.earliest_turn for it in answers)
    return [
        f"possible on turn {it.earliest_turn}" if it and timed else it.verdict if it else "left out"
        for it in answers
    ]


def claim_changes(old: Pack, new: Pack) -> Iterator[VerdictChange]:
    """For the sentences that both versions have, and that `lu check` holds."""
    before, after = Analyses(old), Analyses(new)
    for claim in new.claims:
        earlier = old.named(Claim).get(claim.name)
        if earlier is None:
            continue
        for sentence in (it for it in quick_sentences(claim) if it in quick_sentences(earlier)):
            was, now = judge(before, earlier, sentence), judge(after, claim, sentence)
            if was.holds != now.holds:
                subject = f"claim {quoted(claim.name)}"
                yield VerdictChange(subject, spell(sentence), [], was.word, now.word, now.truth)
