"""A bot that plays as a careful beginner would. It knows effects, and no card by name."""

from collections.abc import Sequence

from lu_lang.engine.abilities import fight_abilities, hook_of, is_free, stop_abilities, uses_of
from lu_lang.engine.activations import FLEE, WAIT, can_flee, targets_of
from lu_lang.engine.decisions import Action, Decision
from lu_lang.engine.gear import places_for
from lu_lang.engine.hooks import NO_EVENT, Hook, Scene
from lu_lang.engine.monsters import nearest
from lu_lang.engine.movement import approach, speed_of
from lu_lang.engine.pieces import PARTY, Figure, Piece
from lu_lang.engine.setup import NOBODY, Setup
from lu_lang.engine.standing import attack_event
from lu_lang.engine.table import Table
from lu_lang.engine.turns import ways_on
from lu_lang.engine.watcher import Watcher
from lu_lang.model import steps as s
from lu_lang.model.items import Item
from lu_lang.playtest.appraisal import Appraiser, AverageChance
from lu_lang.playtest.exits import Guide, party_fitness
from lu_lang.playtest.outfitting import Outfitter
from lu_lang.playtest.policies import BEST, Policy

_THRIFT = 2.5
"""How much better than the next best thing a use must be, before the boss has come."""
_HOPELESS_ROUNDS = 12
_AVERAGE = AverageChance()


class SensibleBot:
    """One bot can play any number of games of its setup, one after another."""

    def __init__(self, setup: Setup, policy: Policy = BEST) -> None:
        self.setup = setup
        self._guide = Guide(setup, policy)
        self._appraiser = Appraiser(setup.book)
        self._outfitter = Outfitter(self._appraiser)
        self._untidy: Table | None = None
        """The game in which gear has been found since it was last put in order."""
        self._to_move: list[Piece] = []

    def play(self, seed: int, watcher: Watcher = NOBODY) -> Table:
        self._guide.start(seed)
        return self.setup.play(self, seed, watcher)

    def __call__(self, table: Table, decision: Decision) -> Action:
        chance, watcher = table.chance, table.watcher
        table.chance, table.watcher = _AVERAGE, NOBODY
        try:
            if decision.kind == "act" and decision.figure:
                return self._act(table, decision.figure)
            return self._decide(table, decision)
        finally:
            table.chance, table.watcher = chance, watcher

    def _decide(self, table: Table, decision: Decision) -> Action:
        kind, scene, step = decision.kind, decision.scene, decision.phrase
        if kind == "explore":
            return self._explore(table, decision)
        options = decision.options
        if kind == "place":
            if decision.card and decision.card.holder is None:
                self._untidy = table
            return self._outfitter.best(table, options)[1]
        if kind == "gear":
            item = self._to_move.pop() if self._to_move else None
            return next((option for option in options if option.target is item), options[0])
        if kind == "start" and (hero := decision.figure):
            items, worth = table.book.pack.named(Item), self._outfitter.starting_worth
            return max(
                options, key=lambda it: worth(table, hero, table.book.script(items[it.text]))
            )
        if scene and isinstance(step, s.Optional):
            return options[0 if self._appraiser.steps(step.steps, scene) >= 0 else 1]
        if scene and isinstance(step, s.Choice):
            ways = step.alternatives
            return max(options, key=lambda it: self._appraiser.steps(ways[it.number].steps, scene))
        return min(options, key=lambda option: _rank_as_target(option.target, step))

    def _act(self, table: Table, hero: Figure) -> Action:
        if table.round > 1 and not table.boss and _is_hopeless(table) and can_flee(table):
            return FLEE
        appraiser, enemies = self._appraiser, table.sides[1]
        speed = 0 if hero.has_moved else speed_of(table, hero)
        best, choice = 0.0, WAIT
        for arm in hero.profile.arms:
            mean = appraiser.mean(table, hero, arm, enemies[0])
            if wait := arm.source.wait:
                if (worth := mean / (wait + 1)) > best:
                    best, choice = worth, Action("reload", arm.weapon)
            elif targets := targets_of(table, hero, arm, speed):
                cause = attack_event(hero, arm)
                for target in targets:
                    if (worth := appraiser.harm(table, target, mean, cause)) > best:
                        best, choice = worth, Action("attack", arm.source, target)
        if abilities := fight_abilities(table, hero):
            for worth, action in self._uses(table, abilities):
                if worth > 0 and is_free(hook_of(action)):
                    return action
                if worth > best:
                    best, choice = worth, action
        if speed and best < 0.5:
            prey = nearest(table, hero, enemies)
            if approach(table, hero, prey, speed) != hero.hex:
                return Action("approach", None, prey)
        return choice

    def _uses(
        self, table: Table, abilities: Sequence[tuple[Piece, Hook]]
    ) -> list[tuple[float, Action]]:
        found = []
        for action in uses_of(table, abilities):
            assert action.card
            hook = hook_of(action)
            scene = Scene(table, action.card, action.target, NO_EVENT)
            scenes = [scene]
            if hook.targets and not hook.picks_target:
                scenes = [scene.about(target) for target in hook.targets(scene)]
            worth = sum([self._appraiser.steps(hook.phrase.steps, each) for each in scenes])
            if action.card.uses is not None and not table.boss:
                worth -= _THRIFT
            found.append((worth, action))
        return found

    def _explore(self, table: Table, decision: Decision) -> Action:
        if decision.phrase is None:
            for worth, action in self._uses(table, stop_abilities(table)):
                if worth > 0:
                    return action
            if self._untidy is table:
                self._untidy = None
                self._to_move = [
                    item
                    for item in self._outfitter.idle_items(table)
                    if self._outfitter.best(table, list(places_for(table, item)))[0] > 0.05
                ]
                if self._to_move:
                    return Action("rearrange")
        ways = ways_on(table)
        exits = [way for way in ways if way.verb == "exit"]
        return self._guide.pick(table, exits) if exits else ways[-1]


def _is_hopeless(table: Table) -> bool:
    if table.round > _HOPELESS_ROUNDS:
        return True
    left = sum([figure.health for figure in table.sides[0]])
    return (
        left < sum([monster.health for monster in table.sides[1]]) and party_fitness(table) < 0.25
    )


def _rank_as_target(target: Piece | None, step: object) -> tuple[bool, int]:
    """Help goes to the weakest friend, and anything else to the weakest foe."""
    if not isinstance(target, Figure):
        return True, 0
    return (target.side == PARTY) != isinstance(step, s.Heal), target.health
