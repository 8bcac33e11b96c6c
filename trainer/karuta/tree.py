"""The tree of first sounds, which forks wherever poems part."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from trainer.karuta.cards import Card
from trainer.karuta.kimariji import Kimariji, shared_sounds


@dataclass(frozen=True)
class Branch:
    """A run of sounds that `cards` share. A leaf has one card, and ends its kimariji."""

    cards: tuple[Card, ...]
    places: range
    """Which sounds of the upper half, from 0. Empty for a card that is all of another's opening."""
    branches: tuple["Branch", ...]

    def sounds_needed(self, kimariji: Mapping[Card, Kimariji]) -> int:
        """How far a listener must still follow this branch: 0 once all its cards are gone."""
        return max((kimariji[card].length for card in self.cards if card in kimariji), default=0)


def sound_tree(cards: Iterable[Card]) -> tuple[Branch, ...]:
    """One branch a family. Branches keep the order in which their cards are given."""
    return _fork(cards, 0)


def _fork(cards: Iterable[Card], place: int) -> tuple[Branch, ...]:
    by_sound: dict[tuple[str, ...], list[Card]] = defaultdict(list)
    for card in cards:
        by_sound[card.upper.heard[place : place + 1]].append(card)
    return tuple(
        _branch(tuple(alike), place, place + len(sound)) for sound, alike in by_sound.items()
    )


def _branch(cards: tuple[Card, ...], start: int, end: int) -> Branch:
    first, *others = cards
    if not others:
        return Branch(cards, range(start, end), ())
    shared = min(shared_sounds(first, other) for other in others)
    return Branch(cards, range(start, shared), _fork(cards, shared))
