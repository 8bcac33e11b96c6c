"""The referee. Each function returns the next position, or raises Illegal with the reason."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.karuta.cards import Card
from trainer.karuta.field import ROW_LENGTH
from trainer.karuta.match.position import UNPLACED, Position, Territory
from trainer.karuta.match.rules import Result, Ruling, Take, Touch
from trainer.karuta.teiichi import ZONES

_SAME_ROW = {
    zone: [other for other, at in ZONES.items() if at[0] is row] for zone, (row, _) in ZONES.items()
}


class Illegal(ValueError):
    """It cannot happen in this position. The message says why."""


class Move(NamedTuple):
    """A card put somewhere in its own territory."""

    card: Card
    zone: str
    from_edge: int | None = None
    """How many of the zone's cards lie outside it. None for innermost."""


def result(position: Position) -> Result | None:
    """None while the match goes on. Nobody wins before the sending."""
    return None if position.owed else position.game.rules.result(position)


def read(position: Position, card: Card, touches: Sequence[Touch]) -> tuple[Position, Ruling]:
    """Rule on a reading. If the ruling has a send, `send` must come next."""
    _check_reading(position, card, touches)
    game, field, unread, taken, _ = position
    ruling = game.rules.judge(position, card, touches)
    if ruling.territory is not None:
        left = dict(field[ruling.territory])
        del left[card]
        field = {**field, ruling.territory: left}
    if ruling.taker is not None:
        side = game.side_of(ruling.taker)
        taken = {**taken, side: (*taken[side], card)}
    return Position(game, field, unread - {card}, taken, ruling.send), ruling


def spoil(position: Position, card: Card, touches: Sequence[Touch] = ()) -> Ruling:
    """Rule on a spoiled reading. It changes nothing, so the card is still unread."""
    _check_reading(position, card, touches)
    return Ruling(card, Take.SPOILED, position.holder(card))


def send(position: Position, cards: Sequence[Card]) -> Position:
    """Send what is owed. The cards arrive unplaced."""
    owed = position.owed
    if owed is None:
        raise Illegal("a card is sent, but none is owed")
    if len(set(cards)) != len(cards):
        raise Illegal("a card is sent twice")
    if len(cards) != owed.cards:
        raise Illegal(f"{owed.sender!r} must send {owed.cards}, but sends {len(cards)}")
    kept = dict(position.field[owed.sender])
    for card in cards:
        if kept.pop(card, None) is None:
            raise Illegal(f"{owed.sender!r} sends card {card.number} without holding it")
    received = {**position.field[owed.receiver], **dict.fromkeys(cards, UNPLACED)}
    field = {**position.field, owed.sender: kept, owed.receiver: received}
    return Position(position.game, field, position.unread, position.taken)


def move(position: Position, moved: Move) -> Position:
    """Place a card that was received, or move one between readings."""
    _check_between_readings(position)
    card, zone, from_edge = moved
    holder = position.holder(card)
    if holder is None:
        raise Illegal(f"card {card.number} is moved, but is not on the field")
    if zone not in ZONES:
        raise Illegal(f"there is no zone {zone!r}")
    held = dict(position.field[holder])
    del held[card]
    if not has_room(held, zone):
        raise Illegal(f"card {card.number} is moved to a row that is full")
    held[card] = zone
    if from_edge is not None:
        for inner in [other for other, at in held.items() if at == zone][from_edge:-1]:
            held[inner] = held.pop(inner)
    return Position(
        position.game, {**position.field, holder: held}, position.unread, position.taken
    )


def has_room(territory: Territory, zone: str) -> bool:
    """Whether the row of `zone` can take one more card."""
    if len(territory) < ROW_LENGTH:
        return True
    return sum(map(list(territory.values()).count, _SAME_ROW[zone])) < ROW_LENGTH


def _check_between_readings(position: Position) -> None:
    if owed := position.owed:
        raise Illegal(f"{owed.sender!r} has yet to send {owed.cards}")
    if position.game.rules.result(position):
        raise Illegal("the match is already over")


def _check_reading(position: Position, card: Card, touches: Sequence[Touch]) -> None:
    _check_between_readings(position)
    if card not in position.unread:
        raise Illegal(f"card {card.number} has been read already, or is not in play")
    for touch in touches:
        if touch.player not in position.game.seats:
            raise Illegal(f"there is no player {touch.player!r}")
        if position.holder(touch.card) is None:
            raise Illegal(f"card {touch.card.number} is touched, but is not on the field")
