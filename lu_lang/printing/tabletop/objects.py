"""Each kind of thing in a save, as Tabletop Simulator writes it."""

import re
from collections.abc import Sequence
from typing import Any

from lu_lang.printing.tabletop.dice import CustomDie
from lu_lang.printing.tabletop.pictures import CardSheet

State = dict[str, Any]

_ROUNDED_CARD, _HEX_CARD = 0, 3
_BOX_TILE, _HEX_TILE = 0, 1
_DICE_MODEL = 2
_CARD_HEIGHT = 3.06
_TILE_HEIGHT = 2
"""Both are in the table's units, at a scale of 1."""


def thing(kind: str, name: str, text: str = "", scale: float = 1, **more: object) -> State:
    """It lies at the middle of the table, upright to the nearest seat."""
    place = {"posX": 0, "posY": 1.5, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 0}
    sizes = {"scaleX": round(scale, 4), "scaleY": 1, "scaleZ": round(scale, 4)}
    return {
        "Name": kind,
        "Transform": place | sizes,
        "Nickname": as_text(name),
        "Description": as_text(text),
        "ColorDiffuse": {"r": 1, "g": 1, "b": 1},
        "Locked": False,
        "Tooltip": True,
        "LuaScript": "",
        **more,
    }


def as_text(words: str) -> str:
    """The program reads BBCode, so brackets give way to parentheses where they could be a tag."""
    return re.sub(r"\[(/?[a-z]{1,3}|-|[0-9a-f]{2,8}|url=[^]]*)\]", r"(\1)", words, flags=re.I)


def card(
    name: str, text: str, number: int, sheet: CardSheet, slot: int, height: float, hexagon: bool
) -> State:
    """`number` is that of its sheet."""
    images = {
        "FaceURL": sheet.faces,
        "BackURL": sheet.back,
        "NumWidth": sheet.across,
        "NumHeight": sheet.down,
        "BackIsHidden": True,
        "UniqueBack": False,
        "Type": _HEX_CARD if hexagon else _ROUNDED_CARD,
    }
    return thing("Card", name, text, height / _CARD_HEIGHT) | {
        "CardID": number * 100 + slot,
        "CustomDeck": {str(number): images},
        "SidewaysCard": False,
        "HideWhenFaceDown": True,
        "Hands": not hexagon,
    }


def pile(name: str, cards: Sequence[State], face_down: bool) -> State:
    """A deck has two cards or more."""
    transform = cards[0]["Transform"] | {"rotZ": 180 * face_down}
    if len(cards) == 1:
        return cards[0] | {"Transform": transform}
    return thing("DeckCustom", name, Transform=transform) | {
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: it for card in cards for key, it in card["CustomDeck"].items()},
        "SidewaysCard": False,
        "HideWhenFaceDown": True,
        "ContainedObjects": list(cards),
    }


def tile(name: str, address: str, height: float, hexagon: bool) -> State:
    shape = _HEX_TILE if hexagon else _BOX_TILE
    image = {
        "ImageURL": address,
        "ImageSecondaryURL": address,
        "ImageScalar": 1,
        "WidthScale": 0,
        "CustomTile": {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True},
    }
    return thing("Custom_Tile", name, scale=height / _TILE_HEIGHT, CustomImage=image)


def die(custom: CustomDie, model: str, texture: str) -> State:
    """The program names the face whose turn is nearest to how the die has landed."""
    mesh = {
        "MeshURL": model,
        "DiffuseURL": texture,
        "NormalURL": "",
        "ColliderURL": model,
        "Convex": True,
        "MaterialIndex": 0,
        "TypeIndex": _DICE_MODEL,
    }
    values = [
        {
            "Value": words,
            "Rotation": {a: round(n % 360, 3) for a, n in zip("xyz", side.turn, strict=True)},
        }
        for (words, _), side in zip(custom.shown, custom.sides, strict=True)
    ]
    return thing("Custom_Model", custom.name, CustomMesh=mesh, RotationValues=values)


def lots(custom: CustomDie) -> State:
    """For a die with too many faces to land fairly."""
    blocks = [thing("BlockSquare", words) for words, _ in custom.faces]
    return thing("Bag", custom.name, "Shuffle, draw one and put it back.", ContainedObjects=blocks)


def endless(state: State) -> State:
    return thing("Infinite_Bag", f"More: {state['Nickname']}", ContainedObjects=[state])


def book(address: str) -> State:
    pages = {"PDFUrl": address, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0}
    return thing("Custom_PDF", "Booklet", scale=2, CustomPDF=pages)


def hand(colour: str, x: float, z: float) -> State:
    transform = {"posX": x, "posY": 4, "posZ": z, "rotX": 0, "rotY": 180 * (z > 0), "rotZ": 0}
    sizes = {"scaleX": 15, "scaleY": 9, "scaleZ": 6}
    zone = thing("HandTrigger", "", Transform=transform | sizes, FogColor=colour, Locked=True)
    return zone | {"LayoutGroupSortIndex": 0, "Value": 0}
