from collections.abc import Iterator

from lu_lang.analysis.exploration.goals import RollingBoss
from lu_lang.checks.check import Check, Context, Finding
from lu_lang.checks.exploring import explorer_of, sure_of_routes
from lu_lang.checks.remembering import about_routes
from lu_lang.english import listed, quoted
from lu_lang.model.figures import Boss
from lu_lang.rules.exploration import boss_of


@about_routes
def find(context: Context) -> Iterator[Finding]:
    explorer = context.shared(explorer_of)
    failures: dict[str, dict[str, str]] = {}
    for mission in context.pack.missions:
        boss = boss_of(context.pack, mission)
        if boss and boss.appears and sure_of_routes(context, mission):
            answer = explorer.answer(mission, RollingBoss())
            if answer.verdict == "impossible":
                failures.setdefault(boss.name, {})[mission.name] = answer.reason
    for name, reasons in failures.items():
        missions = listed(map(quoted, reasons), "or", most=5)
        yield Finding(
            f"This is never true in {missions}, so {quoted(name)} comes only when the "
            "game runs out.",
            context.places.of(context.pack.named(Boss)[name], "appears"),
            (next(iter(reasons.values())), "`lu boss` shows its chance at each Darkness and turn."),
        )


CHECK = Check(
    code="boss-never-appears",
    severity="error",
    summary="A boss's formula is false wherever the party can be.",
    explanation=(
        "The boss still comes on the last turn, or when the party can't move, but never by its "
        "own rule. Rooms that the party walks back through count too."
    ),
    bad="""\
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  exits: +2
  copies: 3
}
boss "Rat King" { appears: d6 + darkness > 19 }
mission "Descent" { boss: "Rat King" }
""",
    mended="""\
entrance "Stairs" { exits: +1 }
room "Tunnel" {
  exits: +2
  copies: 3
}
boss "Rat King" { appears: d6 + darkness > 9 }
mission "Descent" { boss: "Rat King" }
""",
    find=find,
)
