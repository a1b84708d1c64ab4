"""Spells out the short forms of the language, so that the model has one way to say each thing."""

import re
from collections.abc import Callable
from typing import cast

from lu_lang import limits
from lu_lang.syntax.tree import Node

Declares = Callable[[str, tuple[str, ...]], bool]
"""Whether the pack has a name of one of some kinds."""

_LABELS = ("trait", "tag", "damage")
_WITH_DAMAGE_TYPES = frozenset(
    {"deal", "with_dice", "add_damage", "retype", "resist", "harm", "has_label"}
)


def spelt_out(node: Node, declares: Declares) -> Node:
    if node.rule in _WITH_DAMAGE_TYPES:
        node = _remembered_type(node, declares)
    short_form = SHORT_FORMS.get(node.rule)
    return short_form(node, declares) if short_form else node


def _made(like: Node, rule: str, *children: Node | None, text: str = "") -> Node:
    return Node(rule, children, like.start, like.end, text)


def _one_die(node: Node, _: Declares) -> Node:
    """`d6` is `1d6`."""
    [dice] = filter(None, node.children)
    count, sides = dice.text.split("d")
    return _made(node, node.rule, *(_made(dice, "NUMBER", text=it) for it in (count or "1", sides)))


_NOTATION = re.compile(r"(\d*)d(f|\d+)!?(?:([kd])([hl]?)(\d*))?!?")


def _notation(node: Node, declares: Declares) -> Node:
    """`4d6dl1` is `4d6kh3`, and `2d20kh` keeps one. In a pack with a die `df`, `4df` is a pool."""
    [word] = filter(None, node.children)
    found = _NOTATION.fullmatch(word.text)
    assert found
    count, sides, action, end, how_many = found.groups()

    def number(text: object) -> Node:
        return _made(word, "NUMBER", text=str(text))

    if count and declares(name := word.text.removeprefix(count), ("die",)):
        die = Node("NAME", (), word.start + len(count), word.end, name)
        return _made(node, "pool", _made(word, "number", number(count)), die)
    rolled, kept, is_low = int(count or 1), int(how_many or 1), end == "l"
    if action == "d":
        kept, is_low = max(0, rolled - kept), not is_low
    return _made(
        node,
        "notated_dice",
        number(rolled),
        None if sides == "f" else number(sides),
        _made(word, "say_yes") if "!" in word.text else None,
        _made(word, "say_lowest" if is_low else "say_highest") if action else None,
        number(kept) if action else None,
    )


def _one_fudge_die(node: Node, declares: Declares) -> Node:
    """`dF` is `1dF`, unless the pack has something of that name."""
    [word] = filter(None, node.children)
    is_die = word.text == "df" and not declares(word.text, ("track", "die"))
    return _notation(node, declares) if is_die else node


def _pool(node: Node, declares: Declares) -> Node:
    """`total heart on 3 grip` is a pool that counts hearts, and `4 dF` is `4dF`."""
    *symbol, count, die = filter(None, node.children)
    if symbol:
        return _made(node, node.rule, count, die, *symbol)
    if die.text == "df" and count.rule == "number" and not declares(die.text, ("die",)):
        return _made(node, "notated_dice", *count.children)
    return node


def _numbered_face(node: Node, _: Declares) -> Node:
    """A number on its own is what one face shows."""
    return node if len(node.children) > 1 else _made(node, node.rule, None, None, *node.children)


def _one_number(node: Node, _: Declares) -> Node:
    """`4` is the range `4..4`."""
    low, high = node.children
    return node if high else _made(node, node.rule, low, low)


def _rerolls(node: Node, declares: Declares) -> Node:
    """`reroll all blank` is as many as a pool can hold, and `dice` are picked by the player."""
    count, symbol = node.children
    count = count or _made(node, "NUMBER", text=str(limits.DICE))
    if symbol and symbol.text in ("die", "dice") and not declares(symbol.text, ("symbol",)):
        return _made(node, "pick_rerolls", count)
    return _made(node, node.rule, count, symbol)


def _number(like: Node, value: int) -> Node:
    return _made(like, "number", _made(like, "NUMBER", text=str(value)))


def _the_damage(like: Node) -> Node:
    return _made(like, "variable", _made(like, "say_damage"))


def _would_fall(node: Node) -> Node:
    """`X would fall` is `damage >= health of X`."""
    health = _stat(node, "health", node.children[0])
    return _made(node, node.rule, _the_damage(node), _made(node, "say_at_least"), health)


def _scaled_or_prevented(node: Node, _: Declares) -> Node:
    """`double the damage`, `halve the damage` and `prevent 2 damage` change `damage`."""
    match node.children:
        case (None,):
            return _made(
                node, node.rule, _made(node, "say_set"), _the_damage(node), _number(node, 0)
            )
        case (amount,):
            return _made(node, node.rule, _made(node, "say_lower"), _the_damage(node), amount)
        case (sign, pending):
            scaled = _made(node, "arithmetic", pending, sign, _number(node, 2))
            return _made(node, node.rule, _made(node, "say_set"), pending, scaled)
    return node


def _stat(like: Node, stat: str, who: Node | None) -> Node:
    """Of `self`, if nobody is named."""
    who = who or _made(like, "pronoun", _made(like, "say_self"))
    return _made(like, "stat_of", _made(like, f"say_{stat}"), who)


def _lose_health(node: Node, _: Declares) -> Node:
    who, amount = node.children
    return _made(node, "change", _made(node, "say_lower"), _stat(node, "health", who), amount)


def _gain_actions(node: Node, _: Declares) -> Node:
    who, amount = node.children
    return _made(node, "change", _made(node, "say_raise"), _stat(node, "actions", who), amount)


def _missing_health(node: Node, _: Declares) -> Node:
    [who] = node.children
    full, health = _stat(node, "full_health", who), _stat(node, "health", who)
    return _made(node, "arithmetic", full, _made(node, "say_minus"), health)


def _has_item(node: Node, _: Declares) -> Node:
    """`X has a light item` is `number of light items held by X >= 1`."""
    who, labels = node.children
    items = _made(
        node, "group", *[None] * 3, labels, _made(node, "say_item"), None, who, None, None
    )
    count = _made(node, "head_count", items)
    return _made(node, "compare", count, _made(node, "say_at_least"), _number(node, 1))


def _at_its_rate(node: Node, declares: Declares) -> Node:
    """`add 2 for each hero` is `add 2 * number of heroes`, and `for every 3` divides by 3."""
    *parts, rate = node.children
    node = node._replace(children=tuple(parts))
    node = _dice_of_damage(node, declares) if node.rule == "deal" else node
    if rate is None:
        return node
    if rate.rule == "rate":
        size, measure = rate.children
        rate = _made(
            rate, "arithmetic", measure, _made(rate, "say_over"), _made(rate, "number", size)
        )
    parts, at = list(node.children), int(node.rule == "heal")
    parts[at] = _times(cast(Node, parts[at]), rate)
    return node._replace(children=tuple(parts))


def _times(amount: Node, rate: Node) -> Node:
    """A pool gets more dice, and isn't rolled once and multiplied."""
    if amount.rule == "pool":
        *symbol, count, die = amount.children
        return amount._replace(children=(*symbol, _times(cast(Node, count), rate), die))
    if amount.rule == "number" and cast(Node, amount.children[0]).text == "1":
        return rate
    return _made(amount, "arithmetic", amount, _made(rate, "say_times"), rate)


def _drawer_last(node: Node, _: Declares) -> Node:
    who, *rest = node.children
    return _made(node, node.rule, *rest, who)


def _defeats(node: Node, _: Declares) -> Node:
    """`X defeats Y` is a fall of Y, by X."""
    by, whom = node.children
    if whom and whom.rule.startswith("say_"):
        return node
    return _made(node, node.rule, whom, _made(node, "say_fall"), by)


def _damages(node: Node, _: Declares) -> Node:
    """`X damages Y` is `Y takes damage from X`."""
    by, whom, *rest = node.children
    return node if rest else _made(node, node.rule, whom, _made(node, "say_take"), None, by)


def _alone_last(node: Node, _: Declares) -> Node:
    """`once at a time` stands where a limit does."""
    first, *rest = node.children
    return _made(node, node.rule, None, *rest, first) if first and first.rule == "say_yes" else node


def _plain_words(node: Node, declares: Declares) -> Node:
    """`adjacent` is `within 1`, and `wounded` no label, unless the pack has such labels."""
    parts = list(node.children)
    most = parts.pop(0) if parts[0] and parts[0].rule == "NUMBER" else None
    quantifier, other, fallen, labels, noun, near, *rest = parts
    wounded, kept = None, []
    for label in filter(None, labels.children if labels else ()):
        if label.text == "wounded" and not declares(label.text, _LABELS):
            wounded = _made(label, "say_yes")
        elif label.text == "adjacent" and not near and not declares(label.text, _LABELS):
            near = _made(label, "near", _number(label, 1), None)
            other = other or (
                _made(label, "say_yes") if noun and noun.rule != "say_enemy" else None
            )
        else:
            kept.append(label)
    # `a hero without a light item` reads as three labels, but is one mistake.
    links = [it for it in kept if it.text in ("without", "holding", "held")]
    kept = [it for it in links if not declares(it.text, _LABELS)][:1] or kept
    labels = labels and labels._replace(children=tuple(kept))
    parts = [quantifier, other, fallen, labels, noun, near, *rest, most, wounded]
    return node._replace(children=tuple(parts))


def _remembered_type(node: Node, declares: Declares) -> Node:
    """`remembered` is the type that the card remembers, unless the pack has such a label."""

    def read(child: Node | None) -> Node | None:
        if child and child.rule == "damage_types":
            return child._replace(children=tuple(map(read, child.children)))
        is_word = child and child.rule == "NAME" and child.text == "remembered"
        if child and is_word and not declares(child.text, (*_LABELS, "die")):
            return _made(child, "say_remembered_type")
        return child

    return node._replace(children=tuple(map(read, node.children)))


def _wounded(node: Node, declares: Declares) -> Node:
    """`X is wounded` is `health of X < full health of X`, unless the pack has such a label."""
    who, negated, label = node.children
    if not label or label.text != "wounded" or declares(label.text, _LABELS):
        return node
    health, full = _stat(node, "health", who), _stat(node, "full_health", who)
    return _made(
        node, "compare", health, _made(node, "say_equal" if negated else "say_below"), full
    )


def _named_room(node: Node, _: Declares) -> Node:
    """After `room is`, a name is that of a room."""
    who, negated, other = node.children
    if _is_the_room(who) and other and other.rule == "named" and not other.children[1]:
        return _made(node, "room_is", negated, other.children[0])
    return node


def _the_entrance(node: Node, _: Declares) -> Node:
    who, negated = node.children
    if _is_the_room(who):
        return _made(node, "room_is", negated)
    # Nothing else can be the entrance, and this is how a message comes to say so.
    return _made(node, "has_label", who, negated, _made(node, "NAME", text="entrance"))


def _is_the_room(who: Node | None) -> bool:
    return bool(who and any(word and word.rule == "say_room" for word in who.children))


def _several_cards(node: Node, _: Declares) -> Node:
    """`X has 3 "Clue"` is `number of "Clue" on X >= 3`."""
    who, count, card = node.children
    held = _made(node, "card_count", card, who)
    return _made(node, "compare", held, _made(node, "say_at_least"), _made(node, "number", count))


def _dice_of_damage(node: Node, declares: Declares) -> Node:
    """In `2 white damage`, the word before `damage` is a die and no type of damage."""
    amount, word, *rest = node.children
    if not (amount and word) or declares(word.text, ("damage", "trait")):
        return node
    pool = _as_pool(amount, word) if declares(word.text, ("die",)) else None
    return _made(node, node.rule, pool, None, *rest) if pool else node


def _as_pool(amount: Node, die: Node) -> Node | None:
    """The formula with its last number as a count of that die."""
    if amount.rule == "number":
        return Node("pool", (amount, die), amount.start, die.end)
    last = amount.children[-1] if amount.rule == "arithmetic" else None
    # A bracket that closes after the last number counts as a whole.
    pool = _as_pool(last, die) if last and last.end == amount.end else None
    if pool:
        return Node(amount.rule, (*amount.children[:-1], pool), amount.start, die.end)
    return Node("pool", (amount, die), amount.start, die.end) if _is_bracketed(amount) else None


def _is_bracketed(node: Node) -> bool:
    ends = [child.end for child in node.children if child]
    return bool(ends) and node.end > max(ends)


def _own_field(node: Node, declares: Declares) -> Node:
    """`cost` and `cost of this` are this card's, unless the pack has such a track or counter."""
    word, *holder = filter(None, node.children)
    rival = "counter" if holder else "track"
    if not declares(word.text, ("field",)) or declares(word.text, (rival,)):
        return node if holder else _one_fudge_die(node, declares)
    is_this = any(part and part.rule == "say_this" for it in holder for part in it.children)
    return _made(node, "field_of", word, *([] if is_this else holder))


def _comparison(node: Node, declares: Declares) -> Node:
    return _field_is(node, declares) if len(node.children) > 1 else _would_fall(node)


def _field_is(node: Node, declares: Declares) -> Node:
    """In `rarity of the target = rare`, the last word is no track, but what the field holds."""
    left, sign, right = cast(tuple[Node, Node, Node], node.children)
    asks = left.rule in ("counter_of", "track_value") and sign.rule in ("say_equal", "say_unequal")
    if not (asks and right.rule == "track_value" and _own_field(left, declares).rule == "field_of"):
        return node
    (field, *holder), [word] = filter(None, left.children), filter(None, right.children)
    if declares(word.text, ("track", "field")):
        return node
    this = _made(left, "pronoun", _made(left, "say_this"))
    negated = _made(sign, "say_yes") if sign.rule == "say_unequal" else None
    return _made(node, "field_is", field, *(holder or [this]), negated, word)


SHORT_FORMS = {
    "compare": _comparison,
    "counter_of": _own_field,
    "number_dice": _one_die,
    "notated_dice": _notation,
    "track_value": _own_field,
    "pool": _pool,
    "face": _numbered_face,
    "range": _one_number,
    "reroll": _rerolls,
    "change": _scaled_or_prevented,
    "deed": _defeats,
    "harm": _damages,
    "trigger": _alone_last,
    "group": _plain_words,
    "has_label": _wounded,
    "is_same": _named_room,
    "is_entrance": _the_entrance,
    "has_cards": _several_cards,
    "has_item": _has_item,
    "missing_health": _missing_health,
    "lose_health": _lose_health,
    "gain_actions": _gain_actions,
    "draw": _drawer_last,
    "add_to_roll": _at_its_rate,
    "heal": _at_its_rate,
    "deal": _at_its_rate,
    "with_dice": _dice_of_damage,
}
