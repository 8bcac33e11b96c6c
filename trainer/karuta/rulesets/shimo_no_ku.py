"""Shimo-no-ku karuta: teams of three in facing pairs, with the competitive takes and sends.

A team sits defender, centre, attacker from its own left, so attackers face defenders.
"""

from collections.abc import Mapping
from dataclasses import replace

from trainer.karuta.cards import Card
from trainer.karuta.match.dealing import deal_out
from trainer.karuta.match.position import UNPLACED, Position, Territory
from trainer.karuta.match.staging import LEARNER, RIVAL, Seating, Staging
from trainer.karuta.rulesets import competitive

Pair = tuple[str, str]


def pairs(position: Position) -> list[Pair]:
    """The players who face each other, the first side's first."""
    one, other = position.game.teams.values()
    return list(zip(one, reversed(other), strict=True))


def fewest_each(team_cards: int) -> int:
    return 5 if team_cards > 14 else 3 if team_cards > 8 else 1


def may_take(position: Position, player: str, card: Card) -> bool:
    holder = position.holder(card)
    return any(player in pair and holder in pair for pair in pairs(position))


def pairs_playing(position: Position) -> list[Pair]:
    """With two cards left on a side one pair drops out, and with one card another."""
    counts = [len(position.held_by(side)) for side in position.game.sides]
    short = counts.index(min(counts))

    def stays(pair: Pair) -> tuple[bool, int]:
        return bool(position.field[pair[short]]), len(position.field[pair[1 - short]])

    return sorted(pairs(position), key=stays, reverse=True)[: min(counts)]


def settle(position: Position) -> Mapping[str, Territory]:
    """Pass cards sideways: from those who drop out, then from the fullest to any who are short."""
    playing = pairs_playing(position)
    if not playing:
        return position.field
    field = {seat: dict(held) for seat, held in position.field.items()}

    def count(seat: str) -> int:
        return len(field[seat])

    def hand_over(giver: str, receiver: str) -> None:
        field[receiver][field[giver].popitem()[0]] = UNPLACED

    for team in position.game.teams.values():
        seated = [seat for seat in team if any(seat in pair for pair in playing)]
        for seat in team:
            while field[seat] and seat not in seated:
                hand_over(seat, min(seated, key=count))
        total = sum(map(count, team))
        while count(short := min(seated, key=count)) < fewest_each(total):
            hand_over(max(seated, key=count), short)
    return field


def objection(start: Position) -> str | None:
    if settle(start) != start.field:
        return "a player holds fewer cards than these rules ask, or should have dropped out"
    return None


_STAGING = Staging(
    seating=lambda chosen: Seating({LEARNER: LEARNER, RIVAL: RIVAL}),
    deal=lambda game, cards, chosen, rng: deal_out(cards, list(game.seats), rng),
    choices={},
)

RULES = replace(
    competitive.RULES,
    name="shimo_no_ku",
    staging=_STAGING,
    team_sizes=(3, 1),
    dead_cards=False,
    may_take=may_take,
    settle=settle,
    objection=objection,
)
