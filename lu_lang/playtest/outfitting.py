"""Where a sensible player puts an item."""

from collections.abc import Sequence

from lu_lang.engine.decisions import Action
from lu_lang.engine.gear import displaced
from lu_lang.engine.hooks import Script
from lu_lang.engine.pieces import Figure, Piece
from lu_lang.engine.profiles import is_part, may_use, works
from lu_lang.engine.table import Table
from lu_lang.model.items import Weapon
from lu_lang.playtest.appraisal import Appraiser


class Outfitter:
    def __init__(self, appraiser: Appraiser) -> None:
        self._appraiser = appraiser

    def best(self, table: Table, options: Sequence[Action]) -> tuple[float, Action]:
        return max(
            ((self._gain(table, option), option) for option in options), key=lambda it: it[0]
        )

    def idle_items(self, table: Table) -> list[Piece]:
        """Armour and parts that do nothing where they are."""
        return [
            item
            for hero in table.figures
            for item in hero.items
            if (item.script.kind == "armour" or is_part(item))
            and (not works(item) or (item.host and self._share(table, item.host) < 0.5))
        ]

    def starting_worth(self, table: Table, hero: Figure, script: Script) -> float:
        """Each copy is worth less than the last, so a big choice is a varied one."""
        copies = sum(item.script is script for item in hero.items)
        worth = (
            self._rating(script) if script.kind == "weapon" else self._appraiser.card(table, script)
        )
        return worth / (1 + copies)

    def _gain(self, table: Table, action: Action) -> float:
        item, target, worth = action.card, action.target, self._appraiser.card
        assert item and target and target.holder
        hero = target.holder
        if action.verb == "wear":
            return worth(table, item.script) - (worth(table, hero.worn.script) if hero.worn else 0)
        if action.verb == "attach":
            lost = sum(worth(table, part.script) for part in displaced(target, item))
            gain = worth(table, item.script) + 0.1 * (item.script.kind == "weapon") - lost
            before = self._share(table, item.host) * worth(table, item.script) if item.host else 0
            return gain * self._share(table, target) - before
        # Among equals, whoever carries least. It never outweighs a real gain.
        spread = -0.001 * len(hero.items) - (0 if may_use(hero, item) else 1)
        if item.script.kind == "weapon" and not is_part(item):
            return max(0, self._rating(item.script) - self._best_rating(hero)) + spread
        return spread - 0.1 * any(other.script is item.script for other in hero.items)

    def _share(self, table: Table, base: Piece) -> float:
        """How much of the time a weapon or an armour is in use."""
        if not works(base) or base.holder is None:
            return 0
        if base.script.kind == "armour":
            return 1
        return 1 if self._rating(base.script) >= self._best_rating(base.holder) else 0.4

    def _best_rating(self, hero: Figure) -> float:
        weapons = (item for item in hero.items if item.script.kind == "weapon" and works(item))
        return max((self._rating(weapon.script) for weapon in weapons), default=0)

    def _rating(self, script: Script) -> float:
        card = script.card
        assert isinstance(card, Weapon) and script.attack
        reach = 1 + 0.05 * min(card.range, 6)
        return self._appraiser.strength(script.attack) * reach / (1 + 0.3 * card.reload)
