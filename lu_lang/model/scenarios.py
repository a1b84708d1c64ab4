"""Scenarios: small tests of the rules, which `lu check` plays."""

from typing import Annotated, Literal

from annotated_types import Interval
from pydantic import Field

from lu_lang import limits
from lu_lang.model.base import (
    ON_SCALE,
    REQUIRED,
    Declared,
    Fault,
    Form,
    Phrase,
    Ref,
    Supplies,
    about,
)
from lu_lang.model.context import TABLE
from lu_lang.model.effects import TableEffects
from lu_lang.model.formulas import (
    FIGURE_KINDS,
    ITEM_KINDS,
    DieName,
    Named,
    Numeric,
    One,
    SymbolName,
    TileName,
    Truth,
    Who,
)
from lu_lang.model.steps import Deck, DeckCardName, Step
from lu_lang.model.values import CARD, HeroName, ItemName, Whole

_USABLE = Ref((*ITEM_KINDS, *FIGURE_KINDS, "status", "room", "quest", "mission", "rule"), "card")
UsableName = Annotated[str, _USABLE]
WeaponName = Annotated[str, Ref(("weapon",), "weapon")]
RoomName = Annotated[str, CARD, Ref(("room",), "room")]
MonsterName = Annotated[str, CARD, Ref(("encounter", "creature", "boss"), "monster")]
ActionNumber = Annotated[int, Interval(ge=1)]


class BareSteps(Phrase):
    """Any steps, as an effect would take them, from no card.

    > set health of "Scout" to 3
    > put "Goblin" on top of the encounter deck
    """

    says = "{steps:steps}"
    type: Literal["bare_steps"] = "bare_steps"
    steps: tuple[Step, ...]


class Holds(Phrase):
    """It gets a fresh item with those attachments. Armour is worn.

    > "Scout" holds "Cleaver" with "Silver Hilt" and "Barbed Tip"
    """

    says = "{who} holds {item:quoted}[ with {parts:quoted and}]"
    type: Literal["holds"] = "holds"
    who: Who
    item: ItemName
    parts: tuple[ItemName, ...] = ()


class Stands(Phrase):
    """Puts the first figure there, along the row if it can. The other moves only if the map is too
    small.

    > "Goblin" stands 3 from "Scout"
    """

    says = "{who} stands {hexes} from {other}"
    type: Literal["stands"] = "stands"
    who: Who
    hexes: Annotated[int, Interval(ge=1)]
    other: One


class FixedFace(Phrase):
    """`star`, `3 star` for three dice in a row, or `4` for a number die."""

    type: Literal["fixed_face"] = "fixed_face"
    number: int | None = None
    symbols: tuple[SymbolName, ...] = ()

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if self.symbols and self.number is not None and not 1 <= self.number <= limits.DICE:
            message = f"The count must be from 1 to {limits.DICE}, but this is {self.number}."
            return Fault(message, "Say how many dice in a row show it.", "out-of-range")
        return None


class FixDice(Phrase):
    """The next rolls: here a star, two blanks, then a 4 on a number die. Each must be rolled before
    the next such line, and before the end. After `remaining dice`, a die that isn't fixed shows the
    first of those that it has. A Fudge die shows -1, 0 or 1.

    > the dice show star, 2 blank, 4
    > remaining dice show dot, 1
    """

    says = "{standing:remaining|the} dice show {faces:, }"
    type: Literal["fix_dice"] = "fix_dice"
    standing: bool
    faces: tuple[FixedFace, ...]


class ScriptedAnswer(Phrase):
    type: Literal["answer"] = "answer"
    yes: bool | None = None
    number: ActionNumber | None = None
    name: Annotated[str, Ref((*FIGURE_KINDS, *ITEM_KINDS, "room", "quest"), "card")] | None = None


class FixChoices(Phrase):
    """The next choices: `yes` or `no` for `you may`, a number for `either`, and a name for
    `an enemy`, for `reorder` or for who takes a treasure. Otherwise the first option is taken.

    > choose no, 2, "Goblin"
    """

    says = "choose {answers:, }"
    type: Literal["fix_choices"] = "fix_choices"
    answers: tuple[ScriptedAnswer, ...]


class Attacks(Phrase):
    """One legal attack, as in a fresh activation: it walks first if it must. Without `with`, it
    uses its own attack, or else the first weapon that can.

    > "Scout" attacks "Goblin"
    > "Scout" attacks "Goblin" with "Cleaver"
    """

    says = "{who} attacks {target}[ with {weapon:quoted}]"
    type: Literal["attacks"] = "attacks"
    who: Who
    target: One
    weapon: WeaponName | None = None


class Uses(Phrase):
    """Takes the card's first action that is open, or the one with that number. For a figure's own
    action, name the figure as the card. `the party` lets any hero do it.

    > "Scout" uses "Fire Flask" on "Goblin"
    > the party uses action 2 of "Fire Flask"
    """

    says = "{who} uses [action {number} of ]{card:quoted}[ on {target}]"
    type: Literal["uses"] = "uses"
    who: Who
    number: ActionNumber | None = None
    card: UsableName
    target: One | None = None


class Reloads(Phrase):
    """One action of reloading.

    > "Scout" reloads "Blunderbuss"
    """

    says = "{who} reloads {weapon:quoted}"
    type: Literal["reloads"] = "reloads"
    who: Who
    weapon: WeaponName


class Activates(Phrase):
    """A whole activation, with its triggers and any extra ones that follow. Monsters act by the
    rules, and heroes wait.

    > "Goblin" activates
    """

    says = "{who} activates"
    type: Literal["activates"] = "activates"
    who: Who


class Appears(Phrase):
    """It joins the monsters, or springs if it is a trap.

    > "Pit Trap" appears
    """

    says = "{who} appears"
    type: Literal["appears"] = "appears"
    who: Who

    def fault(self, supplied: frozenset[str]) -> Fault | None:
        if isinstance(self.who, Named):
            return None
        return Fault("Say which monster appears.", 'Give its name: `"Name" appears`.')


class Enters(Phrase):
    """Ends the turn if a line began one, and starts the next: Darkness, hazards, quests, `win` and
    `lose`, and then the encounter appears or else treasure is drawn. The boss doesn't roll.

    > the party enters "Guard Room" by +2
    """

    says = "the party enters {room:quoted}[ by {exit}]"
    type: Literal["enters"] = "enters"
    room: RoomName
    exit: int = 0


class GoesTo(Phrase):
    """As `enters`, but by a way that is open to the party, spending any key.

    > the party goes to "Vault"
    > the party goes to the entrance
    """

    says = "the party goes to {room:entrance}"
    type: Literal["goes_to"] = "goes_to"
    room: TileName | None = None


class GoesOn(Phrase):
    """Where a step has sent it, or else by its first open exit that leads to a new room.

    > the party goes on
    """

    says = "the party goes on"
    type: Literal["goes_on"] = "goes_on"


class Happening(Phrase):
    """That moment, as in play, with its triggers and the statuses that run out. In
    `a round passes`, everyone activates, the round ends and the next one starts. `a fight starts`
    makes it round 1, `a round ends` moves the number on, and a fight ends as a win.

    > the game starts
    > the party goes back
    > the party flees
    > roll for the boss
    > a fight starts
    > a round starts
    > a round passes
    > a round ends
    > a fight ends
    > a turn ends
    """

    says = "{name}"
    type: Literal["happening"] = "happening"
    name: Literal[
        "the game starts",
        "the party flees",
        "the party goes back",
        "roll for the boss",
        "a turn ends",
        "a fight starts",
        "a fight ends",
        "a round starts",
        "a round ends",
        "a round passes",
    ]


class Expectation(Phrase):
    """A line that must be true."""


class Expect(Expectation):
    """Any condition must be true. A monster that has fallen has health 0.

    > expect health of "Goblin" = 1
    > expect not party has "Fire Flask"
    """

    says = "expect {condition}"
    type: Literal["expect"] = "expect"
    condition: Truth


class ExpectDistance(Expectation):
    """They must be that far apart.

    > expect "Goblin" stands 2 from "Scout"
    """

    says = "expect {who} stands {hexes} from {other}"
    type: Literal["expect_distance"] = "expect_distance"
    who: One
    hexes: int
    other: One


class ExpectAttack(Expectation):
    """Whether the `attacks` line would be allowed.

    > expect "Scout" cannot attack "Goblin" with "Cleaver"
    """

    says = "expect {who} {able:can|cannot} attack {target}[ with {weapon:quoted}]"
    type: Literal["expect_attack"] = "expect_attack"
    who: One
    able: bool
    target: One
    weapon: WeaponName | None = None


class ExpectUse(Expectation):
    """Whether the `uses` line would be allowed.

    > expect "Scout" can use "Fire Flask" on "Goblin"
    """

    says = "expect {who} {able:can|cannot} use [action {number} of ]{card:quoted}[ on {target}]"
    type: Literal["expect_use"] = "expect_use"
    who: One
    able: bool
    number: ActionNumber | None = None
    card: UsableName
    target: One | None = None


class ExpectWayOut(Expectation):
    """Whether the party may leave that way.

    > expect the party cannot flee
    > expect the party can go back
    """

    says = "expect {who} {able:can|cannot} {deed}"
    type: Literal["expect_way_out"] = "expect_way_out"
    who: One
    able: bool
    deed: Literal["flee", "go back"]


class ExpectWay(Expectation):
    """Whether a way to that room is open.

    > expect the party can go to "Vault"
    """

    says = "expect {who} {able:can|cannot} go to {room:entrance}"
    type: Literal["expect_way"] = "expect_way"
    who: One
    able: bool
    room: TileName | None = None


class ExpectResult(Expectation):
    """The game must be `won`, `lost` or `not over`.

    > expect the game is won
    """

    says = "expect the game is {result}"
    type: Literal["expect_result"] = "expect_result"
    result: Literal["won", "lost", "not over"]


class ExpectDeck(Expectation):
    """It must hold exactly so many, or else one. Discards aren't counted.

    > expect the encounter deck holds 2 "Goblin"
    """

    says = "expect the {deck} deck holds {count} {card:quoted}"
    type: Literal["expect_deck"] = "expect_deck"
    deck: Deck
    count: int = 1
    card: DeckCardName


class ExpectRevealed(Expectation):
    """Whether the next `room`, `encounter` or `treasure` has been shown.

    > expect the next room is revealed
    > expect the next treasure is not revealed
    """

    says = "expect the next {deck} is [{negated:not} ]revealed"
    type: Literal["expect_revealed"] = "expect_revealed"
    deck: Deck
    negated: bool = False


class ExpectDice(Expectation):
    """Its pool must have held exactly so many of that die.

    > expect the last attack rolled 2 black
    """

    says = "expect the last attack rolled {count} {die}"
    type: Literal["expect_dice"] = "expect_dice"
    count: int
    die: DieName


class ExpectRule(Expectation):
    """The setting must have that value now.

    > expect rule last turn is 20
    """

    says = "expect rule {setting} is {value}"
    type: Literal["expect_rule"] = "expect_rule"
    setting: Annotated[str, Ref(("setting",), "rule setting")]
    value: Numeric | bool


Line = Annotated[
    BareSteps
    | Holds
    | Stands
    | FixDice
    | FixChoices
    | Attacks
    | Uses
    | Reloads
    | Activates
    | Appears
    | Enters
    | GoesTo
    | GoesOn
    | Happening
    | Expect
    | ExpectDistance
    | ExpectAttack
    | ExpectUse
    | ExpectWayOut
    | ExpectWay
    | ExpectResult
    | ExpectDeck
    | ExpectRevealed
    | ExpectDice
    | ExpectRule,
    Field(discriminator="type"),
]
Script = Annotated[
    tuple[Line, ...],
    Form("scenario_line", "a line of a scenario", 'expect health of "Name" = 14', sentence=True),
    Supplies(TABLE | {"moment"}),
    REQUIRED,
]


class Scenario(Declared):
    """A test of the rules: figures, fixed rolls and the outcome that must follow."""

    keyword = "scenario"

    heroes: tuple[HeroName, ...] = about("The heroes, with none of their gear.", ())
    monsters: tuple[MonsterName, ...] = about("The monsters that they are fighting.", ())
    mission: Annotated[str, CARD, Ref(("mission",), "mission")] | None = about(
        "The mission whose settings, effects and boss apply."
    )
    room: RoomName | None = about("The room that the party is already in.")
    darkness: Annotated[Whole, ON_SCALE] | None = about("The Darkness, if not the starting one.")
    turn: Annotated[Whole, Interval(ge=0, le=limits.TURNS)] = about("The turn.", 1)
    effect: TableEffects = about("Effects that hold in this scenario alone.", ())
    script: Script = about("What is set up, what happens and what must follow, in order.", ())
