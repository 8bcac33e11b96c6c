"""Jōmō rules: any wrong card is a fault, a card is a point, and teams score sets."""

from collections.abc import Mapping, Sequence

from trainer.karuta.cards import Card, ScoringSet
from trainer.karuta.match.dealing import deal_out
from trainer.karuta.match.position import Position, Send
from trainer.karuta.match.rules import Reason, Result, RuleSet, Ruling, Touch, Transfer
from trainer.karuta.match.staging import LEARNER, RIVAL, Seating, Staging
from trainer.karuta.match.takes import first_by_side, highest_score, race

LAST_CARDS = 2
"""They are set side by side."""


def may_take(position: Position, player: str, card: Card) -> bool:
    team = position.game.teams[position.game.side_of(player)]
    return position.lying > LAST_CARDS or player == team[len(team) // 2]


def judge(position: Position, card: Card, touches: Sequence[Touch]) -> Ruling:
    """The race for a last card is a reading of its own, timed from the end of the one before."""
    game, territory = position.game, position.holder(card)
    assert territory is not None, "these rules have no dead cards"
    by_hand = [t for t in touches if not t.swept and may_take(position, t.player, t.card)]
    on_card = [touch for touch in by_hand if touch.card is card]
    void = tuple(touch for touch in touches if touch.card is card and touch not in on_card)
    take, taker = race(position, on_card, game.side_of(territory))
    assert taker is not None
    side = game.side_of(taker)
    last = tuple(position.unread - {card}) if _last_follows(position) else ()
    faults = first_by_side(position, [touch for touch in by_hand if touch.card is not card])
    send = None
    if len(faults) == 1:
        (giver,) = faults
        if position.taken[giver] or giver == side:
            send = Send(giver, game.against(giver), 1, of_taken=True)
    transfers = (Transfer(last, None, side),) if last else ()
    return Ruling(card, take, territory, taker, tuple(faults.values()), send, void, transfers)


def explain(position: Position, ruling: Ruling) -> list[Reason]:
    reasons = [Reason("pushed" if t.swept else "middle_only", t.player) for t in ruling.void[:1]]
    reasons.append(Reason(ruling.take, ruling.taker))
    reasons += [Reason("last_follows", transfer.pile) for transfer in ruling.transfers]
    reasons += [Reason("fault.card", fault.player) for fault in ruling.faults]
    if send := ruling.send:
        reasons.append(Reason("give", send.sender, send.receiver))
    elif ruling.faults:
        reasons.append(Reason("faults_cancel" if len(ruling.faults) > 1 else "nothing_to_give"))
    return reasons


def sets_held(position: Position, side: str) -> list[ScoringSet]:
    """Only teams score sets."""
    game, held = position.game, {card.id for card in position.taken[side]}
    if len(game.teams[side]) == 1:
        return []
    elementary = game.option("class") == "elementary"
    return [
        each
        for each in game.deck.scoring_sets
        if held.issuperset(each.cards) and (each.elementary or not elementary)
    ]


def scores(position: Position) -> Mapping[str, int]:
    return {
        side: len(position.taken[side]) + sum(each.points for each in sets_held(position, side))
        for side in position.game.sides
    }


def result(position: Position) -> Result | None:
    """A tie goes to the side that holds the deck's opening card."""
    ended = highest_score(position)
    if ended is None or ended.winner:
        return ended
    breaker = position.game.deck.by_id.get(position.game.deck.opening_card or 0)
    return Result(next((side for side, held in position.taken.items() if breaker in held), None))


def _last_follows(position: Position) -> bool:
    return position.lying == LAST_CARDS and position.game.option("last_card") == "follows"


_STAGING = Staging(
    seating=lambda chosen: Seating({LEARNER: LEARNER, RIVAL: RIVAL}),
    deal=lambda game, cards, chosen, rng: deal_out(cards, list(game.seats), rng),
    choices={},
)

RULES = RuleSet(
    "jomo",
    judge,
    explain,
    scores,
    result,
    sides=range(2, 3),
    staging=_STAGING,
    team_sizes=(1, 3),
    options={"last_card": ("follows", "raced"), "class": ("open", "elementary")},
    may_take=may_take,
)
