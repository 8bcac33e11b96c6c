"""What a match is set up with. A coach can assign the same."""

from dataclasses import dataclass

from trainer.drills.kind import Option
from trainer.karuta.match.rules import RuleSet
from trainer.karuta.match.staging import Choice
from trainer.karuta.opponents.levels import ATTACKING, LEVELS, STYLES

FOLLOW = "follow"
"""The level that follows the learner."""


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

_RACE = (
    Option("level", (FOLLOW, *LEVELS), lambda learner: FOLLOW, named_by="level"),
    Option("style", STYLES, lambda learner: ATTACKING, named_by="style"),
    Option("pace", tuple(PACES), lambda learner: "brisk"),
)


def options_of(rules: RuleSet) -> tuple[Option, ...]:
    variants = {name: Choice(values, values[0]) for name, values in rules.options.items()}
    own = map(_option, {**rules.staging.choices, **variants}.items())
    return (*own, *(_RACE if rules.staging.order else ()))


def _option(named: tuple[str, Choice]) -> Option:
    name, choice = named
    return Option(name, choice.values, lambda learner: choice.usual, cards_each=choice.cards_each)
