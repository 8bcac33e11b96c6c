"""The games on offer to someone who has chosen a deck."""

from collections.abc import Mapping
from dataclasses import dataclass

from trainer.drills.match_options import trial_deal
from trainer.karuta.cards import Deck
from trainer.karuta.match.rules import RuleSet
from trainer.karuta.match.staging import LEARNER, Chosen
from trainer.karuta.rulesets import games
from trainer.services.decks import shipped_decks


@dataclass(frozen=True)
class Offer:
    rules: RuleSet
    deck: Deck | None
    """The chosen deck if it suits, or else the first shipped one that does."""

    @property
    def kind(self) -> str:
        return self.rules.kind

    @property
    def presets(self) -> Mapping[str, Chosen]:
        return self.rules.staging.presets(self.deck) if self.deck else {}

    def hand(self, preset: str) -> int:
        """How many cards it deals to the learner's side, or to the field if they are nobody's."""
        assert self.deck
        deck = self.rules.staging.played_with(self.deck)
        game, dealt = trial_deal(self.rules, deck, deck.cards, self.presets[preset])
        ours = game.teams[game.side_of(LEARNER)] if self.rules.territorial else dealt.hands
        return sum(len(dealt.hands[name]) for name in ours)


def offers(deck: Deck) -> list[Offer]:
    return [Offer(rules, _suited(rules, deck)) for rules in games().values()]


def _suited(rules: RuleSet, deck: Deck) -> Deck | None:
    suits = rules.staging.suits
    return deck if suits(deck) else next(filter(suits, shipped_decks().values()), None)
