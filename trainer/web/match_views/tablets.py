"""Shimo-no-ku: the field of teams, with word of cards passed sideways and pairs that drop out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from trainer.karuta.cards import Card
from trainer.karuta.kimariji import kimariji_in_play
from trainer.karuta.match.position import Position
from trainer.karuta.match.record import Replay, Turn
from trainer.karuta.rulesets.shimo_no_ku import pairs_playing
from trainer.web.language import t
from trainer.web.match_names import capitalised
from trainer.web.match_views import teams
from trainer.web.payloads import Payload

slots = teams.slots

_MOST_NAMED = 3
"""More cards than this are counted."""


def scene(replay: Replay, chosen: Mapping[str, str], seat: str) -> Payload:
    said: list[str] = []
    if replay.turns and not replay.finished:
        turn, names = replay.turns[-1], teams.seat_names(replay.position.game, seat)
        said = [*_pairs_changed(turn, seat, names), *_cards_handed_on(turn, names)]
    return teams.scene(replay, chosen, seat) | {
        "notice": " ".join(map(capitalised, said)),
        "sitting_out": not replay.finished and seat not in _playing(replay.position),
    }


def _playing(position: Position) -> set[str]:
    return {seat for pair in pairs_playing(position) for seat in pair}


def _pairs_changed(turn: Turn, seat: str, names: Mapping[str, str]) -> Iterator[str]:
    if turn.after.owed:
        return
    before, after = _playing(turn.before), _playing(turn.after)
    for far, near in teams.pairs(turn.after.game, seat):
        if (near in before) != (near in after):
            key = "shimo.returns" if near in after else "shimo.drops_out"
            yield t(key, near=names[near], far=names[far])


def _cards_handed_on(turn: Turn, names: Mapping[str, str]) -> Iterator[str]:
    after, handed = turn.after, defaultdict[tuple[str, str], list[Card]](list)
    for giver, held in turn.before.field.items():
        for card in held:
            if (receiver := after.holder(card)) and receiver != giver:
                handed[giver, receiver].append(card)
    kimariji = kimariji_in_play(after.unread)
    for (giver, receiver), cards in handed.items():
        sideways = after.game.side_of(giver) == after.game.side_of(receiver)
        yield t(
            "shimo.passed" if sideways else "shimo.sent",
            cards="・".join(kimariji[card].text for card in cards)
            if len(cards) <= _MOST_NAMED
            else t("cards.count", count=len(cards)),
            giver=names[giver],
            receiver=names[receiver],
        )
