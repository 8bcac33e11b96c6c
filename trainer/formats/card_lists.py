"""Cards written as their numbers, 3,17,42, on a command line or in an address."""

import re
from collections.abc import Iterable

from trainer.karuta.cards import Card, Deck

_ITEM = re.compile(r"[^,，、､\s]+")
_NUMBER = re.compile(r"\d{1,9}")
_LONGEST_QUOTED = 20


class CardListError(ValueError):
    """The message names the item and the cause, on one line."""


def parse_card_list(text: str, deck: Deck) -> tuple[Card, ...]:
    """The cards in the order written, each at most once. Raises CardListError.

    Spaces, Japanese commas and full-width digits are accepted. Blank text lists no cards.
    """
    cards: dict[Card, None] = {}
    for item in _ITEM.findall(text):
        if not _NUMBER.fullmatch(item):
            raise CardListError(f"{item[:_LONGEST_QUOTED]!r} is not a card number")
        card = deck.by_number.get(int(item))
        if card is None:
            raise CardListError(f"the deck {deck.id} has no card {int(item)}")
        if card in cards:
            raise CardListError(f"card {card.number} is listed twice")
        cards[card] = None
    return tuple(cards)


def write_card_list(cards: Iterable[Card]) -> str:
    return ",".join(str(card.number) for card in cards)
