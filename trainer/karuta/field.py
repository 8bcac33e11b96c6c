"""The field: two territories of three rows, with the cards packed against their edges."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product, starmap
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from trainer.karuta.cards import Card

if TYPE_CHECKING:
    from trainer.karuta.teiichi import Teiichi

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
    inset: int = 0
    """Columns from the edge to its first card. Cards in the centre count for the nearer edge."""

    @property
    def name(self) -> str:
        return f"{self.side}-{self.row}-{self.edge}"

    def cell(self, from_edge: int) -> tuple[int, int]:
        """The row (0 to 5) and column (0 to 15) of a card here, seen from our own seat."""
        row = 3 + list(Row).index(self.row)
        from_edge += self.inset
        column = from_edge if self.edge is Edge.LEFT else ROW_LENGTH - 1 - from_edge
        return (row, column) if self.side is Side.OWN else (5 - row, ROW_LENGTH - 1 - column)


FIELD_ZONES = {zone.name: zone for zone in starmap(Zone, product(Side, Row, Edge))}
"""By name: our own six, then the opponent's."""

Field = Mapping[Zone, tuple[Card, ...]]
"""Each zone's cards, from the edge inward."""


_Row = dict[Edge | None, list[Card]]
"""A row's cards at each edge, inward, and under None those in its centre, from the left."""


def lay_out(
    side: Side, cards: Sequence[Card], rng: Random, teiichi: "Teiichi" = MappingProxyType({})
) -> Field:
    """Lay a hand out by a teiichi, with the gaps closed; with none, at random and evenly.

    The innermost cards of a row that overflows go to the nearest row with room.
    """
    if len(cards) > len(Row) * ROW_LENGTH:
        raise ValueError(f"a territory cannot hold {len(cards)} cards")
    if not teiichi:
        zones = [Zone(side, row, edge) for row in Row for edge in Edge]
        rng.shuffle(zones)
        hand = rng.sample(cards, len(cards))
        return {zone: tuple(hand[first :: len(zones)]) for first, zone in enumerate(zones)}
    rows: dict[Row, _Row] = {row: {Edge.LEFT: [], Edge.RIGHT: [], None: []} for row in Row}
    for card in sorted((c for c in cards if c in teiichi), key=lambda card: teiichi[card].rank):
        rows[teiichi[card].row][teiichi[card].edge].append(card)
    for card in (card for card in cards if card not in teiichi):
        min(rows.values(), key=_length)[rng.choice(list(Edge))].append(card)
    _spill(rows)
    return {zone: held for row in Row for zone, held in _zones(side, row, rows[row]).items()}


def _length(row: _Row) -> int:
    return sum(map(len, row.values()))


def _spill(rows: dict[Row, _Row]) -> None:
    ordered = list(rows.values())
    for depth, row in enumerate(ordered):
        while _length(row) > ROW_LENGTH:
            fullest = max(row, key=lambda edge: len(row[edge]))
            *_, nearest = min(
                (abs(index - depth), _length(other), index)
                for index, other in enumerate(ordered)
                if _length(other) < ROW_LENGTH
            )
            ordered[nearest][fullest].append(row[fullest].pop())


def _zones(side: Side, row: Row, held: _Row) -> Field:
    left, centre, right = held[Edge.LEFT], held[None], held[Edge.RIGHT]
    spare = ROW_LENGTH - len(centre)
    start = min(max(spare // 2, len(left)), spare - len(right))
    half = max(ROW_LENGTH // 2 - start, 0)
    zones = {Zone(side, row, Edge.LEFT): tuple(left), Zone(side, row, Edge.RIGHT): tuple(right)}
    halves = {
        Zone(side, row, Edge.LEFT, start): centre[:half],
        Zone(side, row, Edge.RIGHT, spare - start): centre[half:][::-1],
    }
    return zones | {zone: tuple(cards) for zone, cards in halves.items() if cards}
