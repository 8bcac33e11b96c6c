"""Bōzu mekuri: players draw in turn, and each poet's kind decides what happens to their hand."""

from collections.abc import Sequence

from trainer.karuta.cards import Card
from trainer.karuta.match.dealing import deal_out
from trainer.karuta.match.position import Position
from trainer.karuta.match.rules import Reason, RuleSet, Ruling, Take, Touch, Transfer
from trainer.karuta.match.staging import LEARNER, RIVAL, Seating, Staging
from trainer.karuta.match.takes import cards_taken, highest_score

CENTRE = "centre"


def to_draw(position: Position) -> str:
    drawn, players = sum(map(len, position.taken.values())), position.game.sides
    return players[drawn % len(players)]


def counts_as(position: Position, card: Card) -> str:
    assert card.poet and card.poet.figure, "a start with any other card is refused"
    plain = card.poet.figure == "semimaru" and position.game.option("semimaru") == "monk"
    return "monk" if plain else card.poet.figure


def judge(position: Position, card: Card, touches: Sequence[Touch]) -> Ruling:
    drawer, figure, taken = to_draw(position), counts_as(position, card), position.taken
    hands = {**taken, drawer: (*taken[drawer], card)}
    losers = {"monk": (drawer,), "semimaru": position.game.sides}.get(figure, ())
    transfers = [Transfer(hands[player], player, CENTRE) for player in losers if hands[player]]
    if figure == "lady" and taken.get(CENTRE):
        transfers.append(Transfer(taken[CENTRE], CENTRE, drawer))
    return Ruling(card, Take.DRAWN, position.holder(card), drawer, transfers=tuple(transfers))


def explain(position: Position, ruling: Ruling) -> list[Reason]:
    if ruling.take is Take.SPOILED:
        return [Reason(ruling.take)]
    moved = sum(len(transfer.cards) for transfer in ruling.transfers)
    figure = counts_as(position, ruling.card)
    key = "lady.alone" if figure == "lady" and not moved else figure
    return [Reason(f"drawn.{key}", ruling.taker, cards=moved)]


def objection(start: Position) -> str | None:
    if CENTRE in start.game.sides:
        return f"a player cannot be called {CENTRE!r}"
    plain = [card.number for card in start.unread if not (card.poet and card.poet.figure)]
    return f"card {min(plain)} shows no lord, lady or monk" if plain else None


_STAGING = Staging(
    seating=lambda chosen: Seating({LEARNER: LEARNER, RIVAL: RIVAL}),
    deal=lambda game, cards, chosen, rng: deal_out(cards, ["pile"], rng),
    choices={},
)

RULES = RuleSet(
    "bozu_mekuri",
    judge,
    explain,
    cards_taken,
    highest_score,
    sides=range(2, 7),
    staging=_STAGING,
    territorial=False,
    options={"semimaru": ("monk", "everyone")},
    may_take=lambda position, player, card: False,
    objection=objection,
)
