"""Reading aloud for real cards: what is read in which order, and the kimariji to look up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from trainer.karuta.cards import Card, Half
from trainer.karuta.sounds import shared_start

HalfName = Literal["upper", "lower"]
Cue = tuple[Card, HalfName]


def half_of(card: Card, name: HalfName) -> Half:
    return card.upper if name == "upper" else card.lower


@dataclass(frozen=True)
class RunningOrder:
    """One game's way of reading. static/js/reader/turns.js walks the same data."""

    opening: tuple[HalfName, ...]
    """Of the opening poem, before the first turn."""
    lead_in: tuple[HalfName, ...]
    """Of the card before, or of the opening poem."""
    call: tuple[HalfName, ...]
    """Of the card to take. Its kimariji is counted on the first of these."""

    def turns(self, opening: Card | None, cards: Sequence[Card]) -> Iterator[list[Cue]]:
        """What is read without a break for each card, and then to close the last one."""
        cues = [(opening, half) for half in self.opening] if opening else []
        previous = opening
        for card in cards:
            cues += [(previous, half) for half in self.lead_in] if previous else []
            yield [*cues, *((card, half) for half in self.call)]
            cues, previous = [], card
        if previous and (cues := cues + [(previous, half) for half in self.lead_in]):
            yield cues


MATCH_ORDER = RunningOrder(opening=("upper", "lower"), lead_in=("lower",), call=("upper",))


@dataclass(frozen=True)
class Stage:
    """A kimariji's length for as long as another card in rows `first` to `last` is unread."""

    length: int
    first: int
    last: int


def kimariji_stages(cards: Sequence[Card], half: HalfName) -> dict[Card, tuple[Stage, ...]]:
    """The cards in rows by sound, each with its stages, longest first.

    The first stage that holds gives the kimariji, and with none it is one sound. Cards that share
    an opening are in neighbouring rows, so the table grows with the deck, not with its square.
    """
    rows = sorted(cards, key=lambda card: half_of(card, half).heard)
    heard = [half_of(card, half).heard for card in rows]
    shared = [0, *map(shared_start, heard, heard[1:]), 0]
    openings = [
        [sounds[:length] for length in range(max(shared[row : row + 2]), 0, -1)]
        for row, sounds in enumerate(heard)
    ]
    spans: dict[tuple[str, ...], tuple[int, int]] = {}
    for row, own in enumerate(openings):
        for opening in own:
            spans[opening] = (spans.get(opening, (row, row))[0], row)

    def stages(row: int) -> tuple[Stage, ...]:
        lengths: dict[tuple[int, int], int] = {}
        for opening in openings[row]:
            lengths.setdefault(spans[opening], min(len(opening) + 1, len(heard[row])))
        return tuple(Stage(length, *span) for span, length in lengths.items())

    return {card: stages(row) for row, card in enumerate(rows)}
