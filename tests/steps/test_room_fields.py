"""A field of rooms that does nothing, or that nobody is told of, fails here."""

from lu_lang.api.games import prepare
from lu_lang.engine.log import Recorder
from lu_lang.model.fields import played_fields
from lu_lang.model.rooms import Room
from lu_lang.model.values import DeckCard
from lu_lang.printing.faces import Faces
from lu_lang.printing.lettering import Lettering
from tests.helpers import pack_of

SAMPLES = {
    "traits": "damp",
    "exits": "+3",
    "darkness": "15..20",
    "shift": "+2",
    "one way": "yes",
    "hazard": "deal 1 damage to heroes",
    "contains": '"Club"',
    "effect": "after a turn ends: deal 1 damage to heroes",
    "once left": "after a turn ends: deal 1 damage to heroes",
}
"""For each field, a value that makes a difference to a walk through two rooms of `GAME`."""

GAME = """
trait damp {{ hazard: deal 1 damage to heroes }}
entrance "Door" {{ exits: +1 }}
room "Hall" {{
  copies: 2
  {fields}
}}
weapon "Club" {{ attack: 1 }}
hero "Ann" {{ attack: 1 }}
mission "Walk" {{ win: turn > 2 }}
"""


def seen_with(**fields):
    pack = pack_of(
        GAME.format(fields="\n".join(map(": ".join, ({"exits": "+1"} | fields).items())))
    )
    [room], recorder = pack.rooms, Recorder()

    def player(table, decision):
        recorder.entries.append([*map(str, decision.options)])
        return decision.options[0]

    prepare(pack).play(player, 0, recorder)
    return {
        "a rule in the engine": recorder.entries,
        "words or a sign on the printed tile": Faces(Lettering(pack)).of(room),
    }


def lacks_of(field, sample):
    if sample is None:
        return ["a line of `SAMPLES`"]
    plain = seen_with()
    return [part for part, seen in seen_with(**{field: sample}).items() if seen == plain[part]]


def test_every_field_of_a_room_has_all_its_parts():
    own = [it for it in played_fields(Room) if it.attribute not in DeckCard.model_fields]
    lacking = {it.name: lacks_of(it.name, SAMPLES.get(it.name)) for it in own}
    assert {name: parts for name, parts in lacking.items() if parts} == {}


def test_a_field_that_is_only_accepted_is_told_what_it_lacks():
    assert lacks_of("also", '"Lobby"') == [
        "a rule in the engine",
        "words or a sign on the printed tile",
    ]
