"""What a match is set up with. A coach can assign the same."""

from collections.abc import Mapping
from dataclasses import dataclass

from trainer.drills.kind import Option
from trainer.karuta.cards import Deck
from trainer.karuta.opponents.levels import ATTACKING, LEVELS, STYLES

FOLLOW = "follow"
"""The level that follows the learner."""

DEAD_SHARES = {"none": 0.0, "few": 0.5, "even": 1.0}
"""Dead cards for each card on the field."""
DEAD_COUNTS = ("16", "20")
"""As a deck of about 50 is played. These come before the size of the hands."""
_PLAYED_WITH_16_DEAD = range(40, 67)


@dataclass(frozen=True)
class Pace:
    """How much of a reading is heard. None is all of it."""

    pause_ms: int
    """From a ruling to the lower half."""
    dead_ms: int | None = None
    """How long a dead card is read after its deciding sound. A taken card stops at once."""
    lower_sounds: int | None = None
    """How many of the lower half's last sounds are read."""
    hold_ms: int | None = None
    """The lower half's last sound."""
    whole_opening: bool = False


PACES = {
    "match": Pace(pause_ms=2500, whole_opening=True),
    "brisk": Pace(pause_ms=700, dead_ms=2200, hold_ms=2000),
    "fast": Pace(pause_ms=400, dead_ms=1200, lower_sounds=4, hold_ms=900),
}

OPTIONS: tuple[Option, ...] = (
    Option("side", ("3", "5", "8", "12", "16", "25"), lambda learner: "8", cards_each=2),
    Option("dead", (*DEAD_SHARES, *DEAD_COUNTS), lambda learner: "few"),
    Option("start", ("deal", "endgame"), lambda learner: "deal"),
    Option("level", (FOLLOW, *LEVELS), lambda learner: FOLLOW, named_by="level"),
    Option("style", STYLES, lambda learner: ATTACKING, named_by="style"),
    Option("minutes", ("1", "3", "5", "10", "15"), lambda learner: "1"),
    Option("pace", tuple(PACES), lambda learner: "brisk"),
)

PRESETS = {
    "quick": {"side": "8", "dead": "few", "minutes": "1", "pace": "brisk"},
    "full": {"side": "25", "dead": "even", "minutes": "15", "pace": "match"},
    "endgame": {"dead": "even", "minutes": "1", "start": "endgame"},
}


def dead_to_read(dead: str, live: int) -> int:
    return int(dead) if dead in DEAD_COUNTS else round(live * DEAD_SHARES[dead])


def cards_a_side(options: Mapping[str, str], cards: int) -> int:
    """A set that is too small for the hands asked for is dealt out evenly, after its dead cards.

    Where the dead cards asked for would be most of the set, they give way to half of it.
    """
    dead = options["dead"]
    kept_back = int(dead) if dead in DEAD_COUNTS else 0
    return max(min(int(options["side"]), (cards - min(kept_back, cards // 2)) // 2), 1)


def presets_for(deck: Deck) -> dict[str, dict[str, str]]:
    """A deck of about 50 plays its full match with 16 dead cards, and deals the rest."""
    if len(deck.cards) not in _PLAYED_WITH_16_DEAD:
        return PRESETS
    return PRESETS | {"full": PRESETS["full"] | {"dead": DEAD_COUNTS[0]}}
