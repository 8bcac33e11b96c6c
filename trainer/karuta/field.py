"""The field: two territories of three rows, with the cards packed against their edges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from trainer.karuta.cards import Card

ROW_LENGTH = 16


class Side(StrEnum):
    OWN = "own"
    OPPONENT = "opponent"


class Row(StrEnum):
    TOP = "top"  # nearest the other player
    MIDDLE = "middle"
    BOTTOM = "bottom"


class Edge(StrEnum):
    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class Zone:
    """One of a territory's six zones, named as its owner sees it."""

    side: Side
    row: Row
    edge: Edge

    @property
    def name(self) -> str:
        return f"{self.side}-{self.row}-{self.edge}"

    def cell(self, from_edge: int) -> tuple[int, int]:
        """The row (0 to 5) and column (0 to 15) of a card here, seen from our own seat."""
        row = 3 + list(Row).index(self.row)
        column = from_edge if self.edge is Edge.LEFT else ROW_LENGTH - 1 - from_edge
        return (row, column) if self.side is Side.OWN else (5 - row, ROW_LENGTH - 1 - column)


Field = Mapping[Zone, tuple[Card, ...]]
"""Each zone's cards, from the edge inward."""


def lay_out(side: Side, cards: Sequence[Card], rng: Random) -> Field:
    """Spread a hand over a territory at random, evenly, as a player with no teiichi would."""
    zones = [Zone(side, row, edge) for row in Row for edge in Edge]
    if len(cards) > len(Row) * ROW_LENGTH:
        raise ValueError(f"a territory cannot hold {len(cards)} cards")
    rng.shuffle(zones)
    hand = rng.sample(cards, len(cards))
    return {zone: tuple(hand[first :: len(zones)]) for first, zone in enumerate(zones)}
