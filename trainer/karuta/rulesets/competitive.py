"""Competitive karuta: two territories, and the first side with no cards wins."""

from collections.abc import Mapping, Sequence
from operator import attrgetter

from trainer.karuta.cards import Card
from trainer.karuta.match.position import Position, Send
from trainer.karuta.match.rules import Reason, Result, RuleSet, Ruling, Take, Touch

_MS = attrgetter("ms")


def judge(position: Position, card: Card, touches: Sequence[Touch]) -> Ruling:
    territory = position.holder(card)
    if territory is None and not touches:
        return Ruling(card, Take.DEAD)
    take, taker = _take(territory, [touch for touch in touches if touch.card is card])
    faults = _faults(position, territory, card, touches)
    if not faults and taker == territory:
        return Ruling(card, take, territory, taker)
    earned = _earned(position, territory, taker, faults)
    (one, its), (other, theirs) = earned.items()
    sender = one if its > theirs else other
    count = min(abs(its - theirs), len(position.field[sender]) - (sender == territory))
    send = Send(sender, _opponent(position, sender), count) if count else None
    return Ruling(card, take, territory, taker, faults, send)


def explain(position: Position, ruling: Ruling) -> list[Reason]:
    reasons = [Reason(ruling.take, ruling.taker, ruling.territory)]
    if ruling.take is Take.SPOILED:
        return reasons
    if ruling.taker != ruling.territory:
        reasons.append(Reason("across", ruling.taker, ruling.territory))
    for fault in ruling.faults:
        kind = "fault.territory" if ruling.territory else "fault.dead"
        reasons.append(Reason(kind, fault.player, position.holder(fault.card)))
    fewer, more = sorted(_earned(position, ruling.territory, ruling.taker, ruling.faults).values())
    if fewer:
        reasons.append(Reason("cancelled", cards=fewer))
    if send := ruling.send:
        kind = "send" if send.cards == more - fewer else "send.all"
        reasons.append(Reason(kind, send.sender, send.receiver, send.cards))
    return reasons


def scores(position: Position) -> Mapping[str, int]:
    """The cards that the other side still holds, so that a win by five is 5 to 0."""
    return {side: len(position.field[_opponent(position, side)]) for side in position.field}


def result(position: Position) -> Result | None:
    for side, held in position.field.items():
        if not held:
            return Result(side)
    return None


def _opponent(position: Position, side: str) -> str:
    one, other = position.field
    return other if side == one else one


def _take(territory: str | None, on_card: list[Touch]) -> tuple[Take, str | None]:
    if territory is None:
        return Take.DEAD, None
    if not on_card:
        return Take.UNTOUCHED, territory
    first = min(on_card, key=_MS)
    for touch in on_card:
        if touch.ms == first.ms and touch.player != first.player:
            return Take.TIE, territory
    return Take.SWEPT if first.swept else Take.TOUCHED, first.player


def _faults(
    position: Position, holder: str | None, card: Card, touches: Sequence[Touch]
) -> tuple[Touch, ...]:
    """One for each player and wrong territory, however many of its cards they touched."""
    first: dict[tuple[str, str | None], Touch] = {}
    for touch in touches:
        if touch.card is not card and (territory := position.holder(touch.card)) != holder:
            key = touch.player, territory
            if key not in first or touch.ms < first[key].ms:
                first[key] = touch
    return tuple(first.values())


def _earned(
    position: Position, territory: str | None, taker: str | None, faults: Sequence[Touch]
) -> dict[str, int]:
    """How many cards each side may send, before cancelling."""
    earned = dict.fromkeys(position.field, 0)
    if taker is not None and taker != territory:
        earned[taker] += 1
    for fault in faults:
        earned[_opponent(position, fault.player)] += 1
    return earned


RULES = RuleSet("competitive", judge, explain, scores, result, sides=range(2, 3))
