import shlex
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from lu_lang.cli import batches
from lu_lang.cli.options import (
    ForceOption,
    Format,
    FormatOption,
    MissionOption,
    PackOption,
    PartyOption,
    SceneOption,
)
from lu_lang.cli.output import say, say_json
from lu_lang.diagnostics import UsageError

if TYPE_CHECKING:
    from lu_lang.api.games import Game
    from lu_lang.api.scenes import SceneSimulation
    from lu_lang.api.simulation import Simulation, SkillStudy, Study

_LEAVE_ONE_OUT = "Leave one of the two out."
_CLASHES = (
    ("--party", ["--heroes"], "The names give the party's size."),
    ("--scene", ["--mission"], _LEAVE_ONE_OUT),
    ("--goals", ["--policy"], "It tries every policy itself."),
    ("--replay", ["--goals", "--cards"], "Those are about a batch, and it tells one game."),
    ("--bots all", ["--bot", "--policy", "--goals", "--cards", "--replay"], _LEAVE_ONE_OUT),
)
_FOR_MISSIONS = ("--heroes", "--replay", "--policy", "--goals", "--cards")


def command(
    pack: PackOption = None,
    mission: MissionOption = None,
    scene: SceneOption = None,
    party: PartyOption = None,
    heroes: Annotated[
        int | None,
        typer.Option("--heroes", metavar="N", help="Cut or fill the suggested party to this size."),
    ] = None,
    policy: Annotated[
        str,
        typer.Option(
            "--policy",
            metavar="WORDS",
            help='Exits: best, random, lighter, darker or "hold at 8 until turn 7, then dive".',
        ),
    ] = "best",
    set_: batches.SetOption = None,
    goals: Annotated[
        bool, typer.Option("--goals", help="Also compare exit policies, and judge the design.")
    ] = False,
    cards: Annotated[bool, typer.Option("--cards", help="List every card's use.")] = False,
    replay: Annotated[
        int | None,
        typer.Option(
            "--replay", metavar="SEED", help="Tell one game, by a seed that a batch gave."
        ),
    ] = None,
    log: Annotated[
        Path | None,
        typer.Option("--log", metavar="FILE", help="Save that game, for `lu replay`."),
    ] = None,
    force: ForceOption = False,
    bot: batches.BotOption = "sensible",
    bots: batches.BotsOption = None,
    games: batches.GamesOption = None,
    seed: batches.SeedOption = 0,
    jobs: batches.JobsOption = None,
    scheduler: batches.SchedulerOption = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Let bots play a mission or a scene many times, and say how it went."""
    from lu_lang.api import simulation
    from lu_lang.api.packs import load
    from lu_lang.api.scenes import SceneSimulation, simulate_scene
    from lu_lang.cli.parties import party_in
    from lu_lang.engine.scenes.playing import means_scene
    from lu_lang.questions.simulation import games_or_usual

    given = {
        "--mission": mission is not None,
        "--scene": scene is not None,
        "--party": party is not None,
        "--heroes": heroes is not None,
        "--bot": bot != "sensible",
        "--bots all": bots is not None,
        "--policy": simulation.parse_policy(policy).kind != "best",
        "--goals": goals,
        "--cards": cards,
        "--replay": replay is not None,
    }
    _refuse_clashes(given)
    if log and replay is None:
        raise UsageError("--log saves one game.", "Say which, with --replay SEED.")
    loaded, settings = load(pack), batches.settings_of(set_)
    names = None if party is None else party_in(loaded, party)
    who = heroes if names is None else names
    is_scene = scene is not None or means_scene(loaded, mission)
    if is_scene and (stray := [option for option in _FOR_MISSIONS if given[option]]):
        raise UsageError(f"{stray[0]} is for missions, and this is a scene.", "Leave it out.")
    if bots:
        named = [name] if (name := scene or mission) else []
        compare = partial(simulation.compare_bots, loaded, named, who, settings, games=games)
        _compare(partial(compare, seed=seed, jobs=jobs, scheduler=scheduler), format)
        return
    if replay is not None:
        game = simulation.simulated_game(loaded, replay, mission, who, policy, settings, bot=bot)
        _tell(game, log, force, format)
        return
    play: partial[SceneSimulation] | partial[Study] | partial[Simulation]
    if is_scene:
        play = partial(simulate_scene, loaded, scene or mission, names, settings)
    elif goals:
        play = partial(simulation.study, loaded, mission, who, settings)
    else:
        play = partial(simulation.simulate, loaded, mission, who, policy, settings)
    same = {"-p": pack, "-m": mission, "--scene": scene, "--party": party, "--heroes": heroes}
    words = [word for pair in same.items() if pair[1] is not None for word in map(str, pair)]
    words += ["--bot", bot] if given["--bot"] else []
    words += ["--policy", policy] if given["--policy"] else []
    words += [word for change in set_ or () for word in ("--set", change)]
    show = partial(_show, words=words, cards=cards, format=format)
    games = games_or_usual(games, [bot])
    try:
        show(play(games=games, seed=seed, jobs=jobs, scheduler=scheduler, bot=bot), stopped=False)
    except simulation.Interrupted as interruption:
        batch = interruption.done
        assert isinstance(batch, simulation.Simulation | SceneSimulation | None)
        done = batch.games if batch else 0
        when = f"after {done:,} of {games:,} games"
        if goals and done == games:
            when = "while comparing exit policies"
        say(f"Stopped {when}.", stderr=True)
        if batch:
            show(batch, stopped=True)
        raise typer.Exit(batches.INTERRUPTED) from None


def _refuse_clashes(given: dict[str, bool]) -> None:
    for option, others, hint in _CLASHES:
        for other in others:
            if given[option] and given[other]:
                raise UsageError(f"{option} doesn't go with {other}.", hint)


def _show(
    result: "Study | Simulation | SceneSimulation",
    stopped: bool,
    words: list[str],
    cards: bool,
    format: Format,
) -> None:
    """`words` are the options that give the same games again."""
    from lu_lang.api.scenes import SceneSimulation
    from lu_lang.api.simulation import Study
    from lu_lang.terminal.scene_simulation import scene_simulation_text
    from lu_lang.terminal.simulation import simulation_text, study_text

    if format is Format.JSON:
        fields = asdict(result)
        say_json(fields.pop("best", {}) | fields | {"interrupted": stopped})
    elif isinstance(result, SceneSimulation):
        say(scene_simulation_text(result, shlex.join(["lu", "play", *words, "--auto", "--seed"])))
    else:
        batch = result.best if isinstance(result, Study) else result
        say(simulation_text(batch, shlex.join(["lu", "simulate", *words, "--replay"]), cards))
        if isinstance(result, Study):
            say("\n" + study_text(result))


def _compare(compare: "Callable[[], SkillStudy]", format: Format) -> None:
    from lu_lang.api.simulation import Interrupted, SkillStudy
    from lu_lang.terminal.simulation import skill_text

    stopped = False
    try:
        study = compare()
    except Interrupted as interruption:
        assert isinstance(interruption.done, SkillStudy)
        study, stopped = interruption.done, True
        say("Stopped before every bot had played all its games.", stderr=True)
    if format is Format.JSON:
        say_json(asdict(study) | {"interrupted": stopped})
    elif study.rows:
        say(skill_text(study))
    if stopped:
        raise typer.Exit(batches.INTERRUPTED)


def _tell(game: "Game", log: Path | None, force: bool, format: Format) -> None:
    from lu_lang.api.games import entries_of, save_game
    from lu_lang.wording.narration import game_json, story

    if log:
        save_game(game, log, force)
    if format is Format.JSON:
        say_json(game_json(game))
    else:
        say(story(entries_of(game), game.setup.book.pack))
