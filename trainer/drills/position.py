"""Position recall: memorise a dealt field, then find each card face down or call it dead."""

from trainer.drills.kind import DrillKind, Option, Order, Plan
from trainer.drills.read_through import fill_field, read_through, size_option
from trainer.drills.set_reading import READER
from trainer.drills.steps import Mode, Round
from trainer.scheduling.learner import Learner

_SIZE = size_option(at_most=25)
_MINUTES = (1, 3, 5, 10, 15)


def _plan(order: Order) -> Plan:
    learner, rng = order.learner, order.rng
    field = fill_field(
        learner.deck,
        int(order.options["side"]),
        *(
            rng.sample(cards, len(cards))
            for cards in (order.cards, learner.known, learner.deck.cards)
        ),
    )
    slots, readings = read_through(learner, field, rng)
    memorise_ms = int(order.options["minutes"]) * 60_000
    recall = Round(
        mode=Mode.POSITION, slots=slots, readings=readings, look_ms=memorise_ms, limit_ms=None
    )
    return Plan((recall,), memorise_ms=memorise_ms)


def _fitting_minutes(learner: Learner) -> str:
    """A match allows 15 minutes for 25 cards a side."""
    share = 15 * int(_SIZE.default(learner)) / 25
    return str(next(minutes for minutes in _MINUTES if minutes >= share))


KIND = DrillKind(
    "position",
    _plan,
    (_SIZE, Option("minutes", tuple(map(str, _MINUTES)), _fitting_minutes), READER),
    group="field",
)
