"""The time of a game played alone. It runs only while a card is being looked for."""

from trainer.karuta.kimariji import kimariji_in_play
from trainer.karuta.match.record import Replay, Turn

LONGEST_MS = 45_000
"""What a card costs if it is passed or never found."""
WRONG_CARD_MS = 3_000
"""For each card touched first, or tapping every card would be quickest."""


def total_ms(replay: Replay) -> int:
    return round(sum(_cost_ms(turn) for turn in replay.turns if not turn.reading.spoiled))


def _cost_ms(turn: Turn) -> float:
    card, touches, starts_ms = turn.reading.card, turn.reading.touches, turn.reading.sound_starts_ms
    if turn.ruling.taker is None:
        return LONGEST_MS
    taken_ms = min(touch.ms for touch in touches if touch.card is card)
    wrong = {touch.card for touch in touches if touch.card is not card and touch.ms <= taken_ms}
    # A lucky guess is no quicker than the deciding sound.
    length = kimariji_in_play(turn.before.unread)[card].length
    found_ms = max([taken_ms, *starts_ms[length - 1 : length]])
    return min(found_ms + WRONG_CARD_MS * len(wrong), LONGEST_MS)
