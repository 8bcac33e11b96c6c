"""One match from one player's seat: the lead, what became of each card, and what to practise."""

from collections.abc import Sequence
from enum import StrEnum

from trainer.karuta.cards import Card
from trainer.karuta.match.causes import Fault, deciding_ms
from trainer.karuta.match.record import Replay, Turn
from trainer.karuta.match.rules import Take, Touch

_TIME_ENOUGH_MS = 1000
_CLOSE_RACE_MS = 300


class Fate(StrEnum):
    WON = "won"
    LOST = "lost"
    FAULT = "fault"


def leads(replay: Replay) -> dict[str, list[int]]:
    """Each side's score less the best of the others', at the start and after each reading."""
    game = replay.record.start.game
    positions = [replay.record.start, *(turn.after for turn in replay.turns)]
    scores = [game.rules.scores(position) for position in positions]
    return {
        side: [
            now[side] - max((score for other, score in now.items() if other != side), default=0)
            for now in scores
        ]
        for side in game.sides
    }


def fate(turn: Turn, player: str) -> Fate | None:
    """None for a dead card left alone, or a spoiled reading. A fault outweighs a take."""
    if any(touch.player == player for touch in turn.ruling.faults):
        return Fate.FAULT
    if turn.ruling.taker is None:
        return None
    return Fate.WON if took(turn, player) else Fate.LOST


def took(turn: Turn, player: str) -> bool:
    game, taker = turn.before.game, turn.ruling.taker
    return taker is not None and game.side_of(taker) == game.side_of(player)


def telling_touches(turn: Turn, player: str) -> list[Touch]:
    """Of all that a hand brushed: its faults and its touch on the card, or else its first."""
    own = sorted((t for t in turn.reading.touches if t.player == player), key=lambda t: t.ms)
    on_card = [touch for touch in own if touch.card is turn.reading.card][:1]
    faults = [touch for touch in turn.ruling.faults if touch.player == player]
    return sorted([*on_card, *faults], key=lambda touch: touch.ms) or own[:1]


def cards_to_practise(replay: Replay, player: str, faults: Sequence[Fault]) -> list[Card]:
    """The cards faulted on, those they were taken for, and those clearly lost."""
    faulted = (card for fault in faults for card in (fault.card, fault.related) if card)
    lost = (turn.reading.card for turn in replay.turns if _clearly_lost(turn, player))
    return list(dict.fromkeys([*faulted, *lost]))


def _clearly_lost(turn: Turn, player: str) -> bool:
    """Losing a close race, or a quick one at the far side, says nothing of knowing the card."""
    ruling = turn.ruling
    if ruling.take is Take.UNTOUCHED:
        return True
    if ruling.taker is None or took(turn, player):
        return False
    on_card = [touch for touch in turn.reading.touches if touch.card is ruling.card]
    taken_ms = min((touch.ms for touch in on_card), default=0)
    if own_ms := [touch.ms for touch in on_card if touch.player == player]:
        return min(own_ms) - taken_ms > _CLOSE_RACE_MS
    return ruling.territory == player or taken_ms - deciding_ms(turn) >= _TIME_ENOUGH_MS
