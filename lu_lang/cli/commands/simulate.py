import shlex
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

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
    from lu_lang.api.simulation import SkillStudy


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
    from lu_lang.api.scenes import simulate_scene
    from lu_lang.cli.parties import party_in
    from lu_lang.engine.scenes.playing import means_scene
    from lu_lang.playtest.results import Study
    from lu_lang.questions.simulation import games_or_usual
    from lu_lang.terminal.scene_simulation import scene_simulation_text
    from lu_lang.terminal.simulation import simulation_text, study_text

    if party is not None and heroes is not None:
        raise UsageError("--party doesn't go with --heroes.", "The names give the party's size.")
    if goals and simulation.parse_policy(policy).kind != "best":
        raise UsageError("--goals doesn't go with --policy.", "It tries every policy itself.")
    if log and replay is None:
        raise UsageError("--log saves one game.", "Say which, with --replay SEED.")
    loaded, settings = load(pack), batches.settings_of(set_)
    names = None if party is None else party_in(loaded, party)
    who = heroes if names is None else names
    is_scene = scene is not None or means_scene(loaded, mission)
    if is_scene:
        for_missions: dict[str, object] = {
            "--heroes": heroes,
            "--replay": replay,
            "--policy": policy != "best" or None,
            "--goals": goals or None,
            "--cards": cards or None,
            "--mission": scene and mission,
        }
        if stray := [option for option, value in for_missions.items() if value is not None]:
            raise UsageError(f"{stray[0]} is for missions, and this is a scene.", "Leave it out.")
    if bots:
        for_one_bot = {"--bot": bot != "sensible", "--policy": policy != "best", "--goals": goals}
        for_one_bot |= {"--cards": cards, "--replay": replay is not None}
        if stray := [option for option, is_given in for_one_bot.items() if is_given]:
            raise UsageError(f"--bots all doesn't go with {stray[0]}.", "Leave one of the two out.")
        named = [name] if (name := scene or mission) else []
        compare = partial(simulation.compare_bots, loaded, named, who, settings, games=games)
        _compare(partial(compare, seed=seed, jobs=jobs, scheduler=scheduler), format)
        return
    if replay is not None:
        game = simulation.simulated_game(loaded, replay, mission, who, policy, settings, bot=bot)
        _tell(game, log, force, format)
        return
    result: Any
    stopped = False
    games = games_or_usual(games, [bot])
    effort: dict[str, Any] = {"games": games, "seed": seed, "jobs": jobs, "scheduler": scheduler}
    effort["bot"] = bot
    try:
        if is_scene:
            result = simulate_scene(loaded, scene or mission, names, settings, **effort)
        elif goals:
            result = simulation.study(loaded, mission, who, settings, **effort)
        else:
            result = simulation.simulate(loaded, mission, who, policy, settings, **effort)
    except simulation.Interrupted as interruption:
        result, stopped = interruption.done, True
        done = result.games if result else 0
        other_policies = goals and done == games
        when = (
            "while comparing exit policies"
            if other_policies
            else f"after {done:,} of {games:,} games"
        )
        say(f"Stopped {when}.", stderr=True)
    study = result if isinstance(result, Study) else None
    batch = study.best if study else result
    given = {"-p": pack, "-m": mission, "--scene": scene, "--party": party, "--heroes": heroes}
    words = [word for pair in given.items() if pair[1] is not None for word in map(str, pair)]
    words += ["--bot", bot] if bot != "sensible" else []
    words += ["--policy", policy] if policy != "best" else []
    words += [word for change in set_ or () for word in ("--set", change)]
    if batch and format is Format.JSON:
        more = (
            {key: value for key, value in asdict(study).items() if key != "best"} if study else {}
        )
        say_json(asdict(batch) | more | {"interrupted": stopped})
    elif batch and is_scene:
        say(scene_simulation_text(result, shlex.join(["lu", "play", *words, "--auto", "--seed"])))
    elif batch:
        say(simulation_text(batch, shlex.join(["lu", "simulate", *words, "--replay"]), cards))
        if study:
            say("\n" + study_text(study))
    if stopped:
        raise typer.Exit(batches.INTERRUPTED)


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
