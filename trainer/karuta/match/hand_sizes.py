"""How many cards a competitive match deals, and how many dead ones it reads."""

from collections.abc import Mapping

DEAD_SHARES = {"none": 0.0, "few": 0.5, "even": 1.0}
"""Dead cards for each card on the field."""
DEAD_COUNTS = ("16", "20")
"""As a deck of about 50 is played. These come before the size of the hands."""


def dead_to_read(dead: str, live: int) -> int:
    return int(dead) if dead in DEAD_COUNTS else round(live * DEAD_SHARES[dead])


def cards_a_side(options: Mapping[str, str], cards: int) -> int:
    """A set that is too small for the hands asked for is dealt out evenly, after its dead cards.

    Where the dead cards asked for would be most of the set, they give way to half of it.
    """
    dead = options["dead"]
    kept_back = int(dead) if dead in DEAD_COUNTS else 0
    return max(min(int(options["side"]), (cards - min(kept_back, cards // 2)) // 2), 1)
