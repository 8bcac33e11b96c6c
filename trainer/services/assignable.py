"""What a coach can assign. Drills and games have one shape, so no other code tells them apart."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from sqlalchemy import Connection

from trainer.coaching.targets import DRILL_TARGETS, GAME_TARGETS, Target
from trainer.drills.games import MATCH
from trainer.drills.kind import DrillKind, Option
from trainer.drills.kinds import KINDS
from trainer.drills.match_options import options_of
from trainer.drills.set_reading import FEWEST_CARDS, READER
from trainer.karuta.cards import Card, Deck
from trainer.karuta.match.hand_sizes import DEAD_COUNTS
from trainer.karuta.rulesets import games
from trainer.scheduling.learner import Learner
from trainer.services.errors import Invalid
from trainer.services.matches.starting import open_match
from trainer.services.runs import Run, open_run


@dataclass(frozen=True)
class Assignable:
    name: str
    options: tuple[Option, ...]
    default_cards: str | None
    """None if it chooses its own cards."""
    targets: tuple[Target, ...]
    """The first is the usual one."""
    open: Callable[[Connection, Run, Learner, Random], str]
    """Stores a new run, and returns its id."""
    check: Callable[[Deck, Target, Sequence[Card], Mapping[str, str]], None]
    """Raises Invalid for a target, cards and options that do not go together."""
    teaches: bool = False
    """Cards that the learner has not met are taught first."""
    resumes: bool = False
    """An unfinished run is taken up again, so leaving is no way out of a loss."""
    suits: Callable[[Deck], bool] = lambda deck: True


def assignables() -> dict[str, Assignable]:
    """By name, in the form's order."""
    return {each.name: each for each in (*map(_drill, KINDS.values()), *_GAMES)}


def _drill(kind: DrillKind) -> Assignable:
    check = partial(_check_drill, kind)
    return Assignable(
        kind.name,
        kind.options,
        kind.default_cards,
        DRILL_TARGETS,
        open_run,
        check,
        kind.reviews,
        suits=kind.suits,
    )


def _check_drill(
    kind: DrillKind, deck: Deck, target: Target, cards: Sequence[Card], options: Mapping[str, str]
) -> None:
    if target is Target.TIME and not kind.timed:
        raise Invalid("error.untimed")
    if target is Target.MASTERED and not kind.asks_any_card:
        raise Invalid("error.unmasterable")
    if options.get(READER.name) == "set" and len(cards) < min(FEWEST_CARDS, len(deck.cards)):
        raise Invalid("error.set_too_small", fewest=FEWEST_CARDS)


def _check_match(
    deck: Deck, target: Target, cards: Sequence[Card], options: Mapping[str, str]
) -> None:
    if len(cards) == len(deck.cards):
        return  # There is no larger set to choose, so the deck is dealt out evenly.
    # A fixed number of dead cards leaves the hands to follow from what remains.
    counted = options["dead"] in DEAD_COUNTS
    if len(cards) < (needed := 2 * int(options["dead" if counted else "side"])):
        raise Invalid("error.too_few_to_deal", needed=needed, count=len(cards))


_GAMES = (
    Assignable(
        MATCH,
        options_of(games()[MATCH]),
        "all",
        GAME_TARGETS,
        open_match,
        _check_match,
        resumes=True,
    ),
)
