from collections import Counter
from datetime import timedelta

import pytest

from tests.advice.players import TODAY, Player
from trainer.advice.follow_up import Advised, Verdict, follow_up
from trainer.advice.model import fit_model
from trainer.advice.weaknesses import diagnose
from trainer.karuta.teiichi import complete

LATER = TODAY + timedelta(28)


@pytest.fixture(scope="module")
def advised(deck):
    """Players with planted weak cards, their attempts so far, and what they were told."""
    found = []
    for seed in range(8):
        player = Player(deck, seed)
        planted = player.plant(slow=3, missed=2)
        before = player.attempts(2000)
        weaknesses = diagnose(fit_model(deck, before, TODAY), complete({}, deck), 300).weaknesses
        told = [Advised.of(each, TODAY) for each in weaknesses if {*each.cards[:1]} & {*planted}]
        found.append((player, before, told))
    return found


def verdicts(deck, advised, later):
    counted = Counter()
    for player, before, told in advised:
        seen = before + later(player)
        counted.update(follow_up(each, seen, deck).verdict for each in told)
    return {verdict: counted[verdict] / counted.total() for verdict in Verdict}


def test_a_cured_weakness_is_mostly_seen_to_have_shrunk(deck, advised):
    shares = verdicts(deck, advised, lambda p: Player(deck, 99 + p.seed).attempts(3000, 28, LATER))
    print(shares)
    assert shares[Verdict.SHRANK] > 0.6
    assert shares[Verdict.REMAINS] < 0.05


def test_an_unchanged_weakness_is_rarely_said_to_have_shrunk(deck, advised):
    shares = verdicts(deck, advised, lambda player: player.attempts(3000, 28, LATER))
    print(shares)
    assert shares[Verdict.SHRANK] < 0.1
    assert shares[Verdict.REMAINS] > 0.5


def test_easy_drills_of_the_weak_cards_alone_prove_nothing(deck, advised):
    def drilled(player):
        weak = {card.id for card in (*player.slow, *player.missed)}
        easy = {"field_size": 4, "outcome": "right", "reaction_ms": 300, "pace": "usual"}
        return [r._replace(**easy) for r in player.attempts(3000, 28, LATER) if r.card in weak]

    assert verdicts(deck, advised, drilled)[Verdict.TOO_FEW] == 1


def test_attempts_up_to_the_day_of_the_advice_are_not_used(deck, advised):
    assert verdicts(deck, advised, lambda player: [])[Verdict.TOO_FEW] == 1
