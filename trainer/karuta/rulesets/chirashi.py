"""Chirashi-dori: the cards are scattered, all are read, and the most cards wins."""

from collections.abc import Sequence

from trainer.karuta.cards import Card
from trainer.karuta.match.dealing import deal_out
from trainer.karuta.match.position import Position
from trainer.karuta.match.rules import Reason, RuleSet, Ruling, Take, Touch
from trainer.karuta.match.staging import LEARNER, RIVAL, Seating, Staging
from trainer.karuta.match.takes import cards_taken, first_by_side, highest_score, race


def judge(position: Position, card: Card, touches: Sequence[Touch]) -> Ruling:
    wrong = [touch for touch in touches if touch.card is not card and not touch.swept]
    out = first_by_side(position, wrong) if position.game.option("wrong_card") == "out" else {}
    on_card = [touch for touch in touches if touch.card is card]
    out_ms = {fault.player: fault.ms for fault in out.values()}
    void = tuple(touch for touch in on_card if out_ms.get(touch.player, touch.ms) < touch.ms)
    on_card = [touch for touch in on_card if touch not in void]
    first_ms = min((touch.ms for touch in on_card), default=None)
    level = {touch.player for touch in on_card if touch.ms == first_ms}
    behind = min(
        (seat for seat in position.game.seats if seat in level),
        key=lambda seat: len(position.taken[position.game.side_of(seat)]),
        default=None,
    )
    take, taker = race(position, on_card, behind)
    faults = tuple(t for t in out.values() if first_ms is None or t.ms < first_ms)
    return Ruling(card, take, position.holder(card), taker, faults, void=void)


def explain(position: Position, ruling: Ruling) -> list[Reason]:
    keys = {Take.TIE: "tie.behind", Take.UNTOUCHED: "set_aside"}
    faults = [Reason("fault.out", fault.player) for fault in ruling.faults]
    return [Reason(keys.get(ruling.take, ruling.take), ruling.taker), *faults]


_STAGING = Staging(
    seating=lambda chosen: Seating({LEARNER: LEARNER, RIVAL: RIVAL}),
    deal=lambda game, cards, chosen, rng: deal_out(cards, ["field"], rng),
    choices={},
)

RULES = RuleSet(
    "chirashi",
    judge,
    explain,
    cards_taken,
    highest_score,
    sides=range(1, 101),
    staging=_STAGING,
    territorial=False,
    options={"wrong_card": ("free", "out")},
)
