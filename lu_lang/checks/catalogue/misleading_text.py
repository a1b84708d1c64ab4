import re
from collections.abc import Iterator

from lu_lang.checks.check import Check, Context, Finding
from lu_lang.compile.places import key_of
from lu_lang.english import listed, plural
from lu_lang.model.base import Declared
from lu_lang.model.definitions import Ability
from lu_lang.model.fields import specs
from lu_lang.model.markup import INSERTS, styled, value_name
from lu_lang.model.own_fields import value_in
from lu_lang.model.pack import Pack
from lu_lang.model.plain_cards import PlainCard
from lu_lang.model.spelling import spell
from lu_lang.model.values import Card, Vocabulary
from lu_lang.names import name_key, words_of
from lu_lang.wording.card_text import worded_fields

_NUMBER = re.compile(r"(?<![^\W_])(?:\d*d\d+|\d+)|(?<=\b[xX])\d+")
_WORD = re.compile(r"\w+")
_SPELT = "two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_IN_WORDS = {word: str(number) for number, word in enumerate(_SPELT, 2)} | {"twice": "2"}
_NOT_SAID = ("text", "reminder", "flavour", "art", "copies", "darkness")

Names = dict[str, list[tuple[list[str], Declared]]]
"""By its first word, the words of each name or alias, and what has it."""


def find(context: Context) -> Iterator[Finding]:
    pack = context.pack
    texts: list[tuple[Declared, str, str]] = [
        *((it, "text", it.text) for it in pack.every(Card) if it.text and _is_played(it, pack)),
        *((it, "reminder", it.reminder) for it in pack.abilities if it.reminder and it.effect),
    ]
    yield from _empty_values(context)
    names = _names(pack) if texts else {}
    for card, attribute, text in texts:
        if not context.sure(card):
            continue
        # A value that is drawn from a field can't be out of step with it.
        said = " ".join(styled(text, lambda _: " "))
        facts = " ".join(_facts(card, pack))
        numbers = _numbers(facts)
        strays = [words for number, words in _numbers(said).items() if number not in numbers]
        known = {id(it) for it in _named(facts.title(), names)}
        strays += [str(key_of(it)) for it in _named(said, names) if id(it) not in known]
        if strays := [it if it[-1] in '"`' else f"`{it}`" for it in dict.fromkeys(strays)]:
            message = (
                f"The {attribute} of the {key_of(card)} says {listed(strays)}, "
                "but its effects and fields don't."
            )
            hint = "Mend whichever is out of date. A value in braces, such as `{uses}`, keeps up."
            yield Finding(message, context.places.of(card, attribute), (hint,))


def _empty_values(context: Context) -> Iterator[Finding]:
    for card in context.pack.every(Card):
        for insert in INSERTS.finditer(card.text) if card.text and context.sure(card) else ():
            name = value_name(insert["value"] or "name")
            if name != "name" and value_in(card, name) in (None, ()):
                message = f"The text of the {key_of(card)} shows its `{name}`, but it has none."
                hint = f"Give it `{name}`, or take that out of the text. Until then a dash prints."
                yield Finding(message, context.places.of(card, "text"), (hint,))


def _is_played(card: Card, pack: Pack) -> bool:
    """Otherwise its text is all the rules that it has."""
    if pack.missions and not isinstance(card, PlainCard):
        return True
    fields = vars(card)
    return bool(fields.get("attack")) or any(
        fields[spec.attribute] for spec in specs(type(card)) if spec.holds_steps
    )


def _facts(card: Declared, pack: Pack) -> Iterator[str]:
    yield card.name
    yield from worded_fields(card) if isinstance(card, Card) else ()
    yield from (str(it.value) for it in (card.own_fields if isinstance(card, Card) else ()))
    for spec in specs(type(card)):
        value = vars(card)[spec.attribute]
        if spec.attribute not in _NOT_SAID and spec.attribute in card.model_fields_set:
            yield from map(spell, value or () if spec.many else (value,))
    for use in card.abilities if isinstance(card, Ability) else ():
        yield from _facts(pack.named(Ability)[use.ability], pack)


def _numbers(text: str) -> dict[str, str]:
    """Each number or roll in one spelling, with the words that say it."""
    text = name_key(text)
    numbers = {it.removeprefix("1") if it[:2] == "1d" else it: it for it in _NUMBER.findall(text)}
    return {_IN_WORDS[it]: it for it in words_of(text) if it in _IN_WORDS} | numbers


def _names(pack: Pack) -> Names:
    names: Names = {}
    named: list[Vocabulary | Card | Ability] = [*pack.every(Vocabulary), *pack.every(Card)]
    for it in named + list(pack.abilities):
        for name in (it.name, *it.also):
            for words in map(words_of, (name, plural(name))):
                names.setdefault("".join(words[:1]), []).append((words, it))
    return names


def _named(text: str, names: Names) -> Iterator[Declared]:
    """A card's name counts only with its capital: "a spear" may be any spear."""
    typed = _WORD.findall(text)
    words = [name_key(word) for word in typed]
    done = 0
    for at, word in enumerate(words):
        found = [
            (len(name), it)
            for name, it in names.get(word, ())
            if at >= done and words[at : at + len(name)] == name
            if not (it.quoted and typed[at].islower() and not it.name.islower())
        ]
        longest = max((length for length, _ in found), default=0)
        yield from (it for length, it in found if length == longest)
        done = max(done, at + longest)


CHECK = Check(
    code="misleading-text",
    severity="warning",
    summary="A card's own text has a number or a name that the card doesn't.",
    explanation=(
        "Players follow the `text`, while the checks and the bots follow the effects, so the two "
        "must agree. An ability's `reminder` is held to its effects in the same way. A plain "
        "`card` is left in peace. So is any card with no attack and no effects, in a pack with no "
        "missions."
    ),
    bad="""\
potion "Tonic" {
  darkness: 1..20
  effect: as an action: heal self by 3
  text: "Drink it to **heal 2**."
}
""",
    mended="""\
potion "Tonic" {
  darkness: 1..20
  effect: as an action: heal self by 3
  text: "Drink it to **heal 3**."
}
""",
    find=find,
)
