"""Between a territory's zones and the cells in which its cards lie."""

from collections.abc import Sequence
from random import Random

from trainer.karuta.cards import Card
from trainer.karuta.field import ROW_LENGTH, Field, Row, Side, lay_out
from trainer.karuta.match.position import Territory
from trainer.karuta.teiichi import ZONES, Place, Teiichi


def laid_out(hand: Sequence[Card], teiichi: Teiichi, rng: Random) -> Territory:
    """A hand by a teiichi, with no row overfull; with an empty one, at random."""
    territory: dict[Card, str] = {}
    centres: list[tuple[int, str, Card]] = []
    for zone, cards in lay_out(Side.OWN, hand, rng, teiichi).items():
        for from_edge, card in enumerate(cards):
            if zone.inset:
                centres.append((zone.cell(from_edge)[1], f"{zone.row}-centre", card))
            else:
                territory[card] = f"{zone.row}-{zone.edge}"
    return territory | {card: zone for _, zone, card in sorted(centres, key=lambda at: at[:2])}


def on_field(territory: Territory, side: Side) -> Field:
    """Its cards with the gaps closed. Those not yet placed lie in the emptiest row.

    Faults can bring a player more cards than fit. Those lie on top of others.
    """
    places = {
        card: Place(*ZONES[zone], rank)
        for rank, (card, zone) in enumerate(territory.items())
        if zone
    }
    cards, room = list(territory), len(Row) * ROW_LENGTH
    field = dict(lay_out(side, cards[:room], Random(0), places))
    for card in cards[room:]:
        field[min(field, key=lambda zone: len(field[zone]))] += (card,)
    return field
