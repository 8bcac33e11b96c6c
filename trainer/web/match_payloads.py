"""A match as the browser draws it. static/js/match/types.js describes the same shapes."""

from trainer.karuta.field import Side
from trainer.karuta.match.layout import on_field
from trainer.karuta.match.position import Position
from trainer.web.payloads import Payload


def field_slots(position: Position, seat: str) -> list[Payload]:
    """Every card on the field as a slot for field.js, seen from `seat`."""
    own = position.game.side_of(seat)
    return [
        {"card": card.id, "row": row, "column": column, "side": zone.side, "zone": zone.name}
        for name, territory in position.field.items()
        for zone, cards in on_field(
            territory, Side.OWN if position.game.side_of(name) == own else Side.OPPONENT
        ).items()
        for from_edge, card in enumerate(cards)
        for row, column in [zone.cell(from_edge)]
    ]
