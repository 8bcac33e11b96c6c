"""A match between two readings. Tuples, since simulations make millions of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from trainer.karuta.cards import Card, Deck

if TYPE_CHECKING:
    from trainer.karuta.match.rules import RuleSet

UNPLACED = ""

Territory = Mapping[Card, str]
"""Each card's zone, a key of teiichi.ZONES, or UNPLACED. A zone's cards run from the edge in."""


@dataclass(frozen=True)
class Game:
    """What stays the same through a match."""

    rules: "RuleSet"
    deck: Deck
    seats: Mapping[str, str]
    """Each player's side. Someone who plays alone is a side of their own name."""

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.seats.values()))

    def side_of(self, name: str) -> str:
        """The side of a player, or of a territory, which is named after its player or side."""
        return self.seats.get(name, name)


class Send(NamedTuple):
    """Cards that must cross from one territory to another."""

    sender: str
    receiver: str
    cards: int


class Position(NamedTuple):
    game: Game
    field: Mapping[str, Territory]
    unread: frozenset[Card]
    """Dead cards included."""
    taken: Mapping[str, tuple[Card, ...]]
    """By side."""
    owed: Send | None = None
    """Nothing is read or moved until it is sent."""

    def holder(self, card: Card) -> str | None:
        """The territory that holds a card."""
        for name, territory in self.field.items():
            if card in territory:
                return name
        return None

    @property
    def unmeisen(self) -> bool:
        return [*map(len, self.field.values())] == [1, 1]


def opening_position(game: Game, field: Mapping[str, Territory], dead: Iterable[Card]) -> Position:
    return Position(
        game, field, frozenset(dead).union(*field.values()), dict.fromkeys(game.sides, ())
    )
