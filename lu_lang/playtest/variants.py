"""A pack with some of its values changed, in a form that is small enough to send with each job."""

from dataclasses import dataclass, field

from lu_lang.model.base import Declared, construct
from lu_lang.model.pack import SHELVES, Pack
from lu_lang.model.settings import Settings


@dataclass(frozen=True)
class Variant:
    values: tuple[tuple[str, str], ...] = ()
    """Each field that is changed, and its value, as a person would write them."""
    layer: tuple[str, ...] = ()
    """The source that makes the change, as if it were an expansion."""
    cards: tuple[Declared, ...] = field(default=(), compare=False, repr=False)
    """Those that it makes different."""
    settings: Settings | None = field(default=None, compare=False, repr=False)

    def of(self, pack: Pack) -> Pack:
        if not self.layer:
            return pack
        new = {(type(card), card.name): card for card in self.cards}
        shelves = {
            SHELVES[kind]: tuple(
                new.get((kind, card.name), card) for card in getattr(pack, SHELVES[kind])
            )
            for kind in {kind for kind, _ in new}
        }
        varied = with_shelves(pack, settings=self.settings or pack.settings, **shelves)
        vars(varied)["sources"] = (*pack.sources, self.layer)
        return varied


AS_WRITTEN = Variant()


def with_shelves(pack: Pack, **shelves: object) -> Pack:
    return construct(Pack, {name: getattr(pack, name) for name in Pack.model_fields} | shelves)
