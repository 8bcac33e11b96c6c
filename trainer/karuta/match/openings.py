"""Which cards of a deck open alike. Worked out once, since a match asks at every reading."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from trainer.karuta.cards import Card, Deck

Narrowing = tuple[tuple[Card, ...], ...]
"""The cards that a reading may still be after its first sound, its second and so on.

It ends with the card alone, unless the card's whole upper half opens another's.
"""


@lru_cache(maxsize=16)
def narrowings(deck: Deck) -> Mapping[Card, Narrowing]:
    """Retired cards included, since a match may have been dealt before they were removed."""
    steps: dict[Card, list[tuple[Card, ...]]] = {card: [] for card in deck.by_id.values()}
    undecided = [(0, tuple(steps))]
    while undecided:
        heard, cards = undecided.pop()
        by_sound = defaultdict(list)
        for card in cards:
            if heard < len(card.upper.heard):
                by_sound[card.upper.heard[heard]].append(card)
        for alike in map(tuple, by_sound.values()):
            for card in alike:
                steps[card].append(alike)
            if len(alike) > 1:
                undecided.append((heard + 1, alike))
    return {card: tuple(narrowing) for card, narrowing in steps.items()}
