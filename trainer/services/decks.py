"""The decks that can be played."""

import json
from collections.abc import Mapping
from functools import cache

from trainer.config import ASSETS
from trainer.formats.decks import parse_deck
from trainer.karuta.cards import Deck
from trainer.services.errors import NotFound

DEFAULT_DECK = "hyakunin-isshu"


@cache
def shipped_decks() -> Mapping[str, Deck]:
    decks = (parse_deck(path.read_bytes()) for path in sorted((ASSETS / "decks").glob("*.json")))
    return {deck.id: deck for deck in decks}


def find_deck(deck_id: str = DEFAULT_DECK) -> Deck:
    try:
        return shipped_decks()[deck_id]
    except KeyError:
        raise NotFound("error.no_deck", deck=deck_id[:64]) from None


@cache
def kana_hints() -> Mapping[str, str]:
    """A way to remember each hiragana's shape, in English."""
    hints: dict[str, str] = json.loads((ASSETS / "decks" / "primer" / "kana.json").read_bytes())
    return hints
