"""Adds the step `dim by N` one part at a time, as the code map says, and prints what it sees.

It changes the grammar and the model of its process, so a test runs it in one of its own.
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Literal

from lu_lang.bots.worth import FIXED_WORTH
from lu_lang.engine.effects.steps import compile_step
from lu_lang.model import aspects, kinds, steps
from lu_lang.model.footprints import Way, writing
from lu_lang.model.formulas import Amount
from lu_lang.rules.exploration import clamp
from lu_lang.syntax import grammar
from tests.engine import random_effects
from tests.helpers import lu_json
from tests.steps import parts

GAME = """
settings {{ last turn: 6 }}
entrance "Door" {{ exits: 0 }}
room "Hall" {{
  exits: 0
  copies: 8
}}
hero "Ann" {{ attack: 9 }}
treasure "Prize"
quest "Errand" {{
  darkness: 1..20
  find: darkness >= 9
  reward: "Prize"
}}
boss "King" {{
  health: 1
  attack: 0
  appears: darkness >= 13
}}
mission "Go" {{ boss: "King" }}
rule "Dusk" {{ effect: after the party enters a new room: {} by 4 }}
claim "Late" {{ that: "King" never comes before turn 5 }}
claim "Soon" {{ that: "King" never comes before turn 3 }}
"""


class Dim(steps.Operation):
    type: Literal["dim"] = "dim"
    amount: Amount

    def footprint(self, this):
        return writing(Way.RAISE, aspects.DARKNESS, amount=self.amount)


def join_the_steps():
    kinds.PHRASES["dim"] = Dim
    steps.Step = steps.Step | Dim


def meaning(step, formulas):
    amount = formulas.amount(step.amount)

    def run(context):
        table = context.table
        darker = table.darkness + amount(context)
        table.room.darkness = clamp(darker, table.settings.darkness_scale)

    return run


def add_step():
    """Gives what it lacked before each part was added."""
    lacked = []
    for add in (
        join_the_steps,
        lambda: setattr(Dim, "says", "dim by {amount}"),
        lambda: compile_step.register(Dim, meaning),
        lambda: FIXED_WORTH.update({Dim: 0}),
        lambda: random_effects.GRAMMAR["step"].append("dim by <amount>"),
        lambda: None,
    ):
        lacked.append(parts.lacks_of_step(Dim))
        add()
    return lacked


def answers(folder, step):
    pack = folder / f"{step.split()[0]}.lu"
    pack.write_text(GAME.format(step))
    return {
        "first move": lu_json("reach", "darkness = 5", "-p", pack),
        "as without it": lu_json("reach", "darkness = 1", "-p", pack),
        **{command: lu_json(command, "-p", pack) for command in ("quests", "boss", "claims")},
        "games": lu_json("simulate", "-p", pack, "--games", 2, "--jobs", 1),
    }


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    grammar._FOLDER = shutil.copytree(grammar._FOLDER, folder / "grammar")
    (grammar._FOLDER / "toy.lark").write_text('%extend step: "dim" "by" formula -> dim\n')
    lacked = add_step()
    toy, twin = answers(folder, "dim"), answers(folder, "raise darkness")
    print(json.dumps({"lacked": lacked, "toy": toy, "twin": twin}))
