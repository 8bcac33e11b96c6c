"""Named sets of cards to drill.

Each learner's own: learned, weakest. The same for all: all, colour:blue, family:あ, length:2,
size:3 (the families of three cards), cards:3,17.
"""

from trainer.karuta.cards import Card, Deck
from trainer.karuta.families import relations
from trainer.scheduling.learner import Learner
from trainer.scheduling.memory import Skill

PERSONAL_SETS = ("learned", "weakest")
_WEAKEST = 10


class UnknownCardSet(ValueError):
    pass


def fixed_sets(deck: Deck) -> dict[str, tuple[Card, ...]]:
    """The sets that are the same for every learner, each in learning order."""
    related = relations(deck)
    sets: dict[str, list[Card]] = {"all": list(related.learning_order)}
    sets |= {f"colour:{colour}": [] for colour in deck.colours}
    sets |= {f"length:{n}": [] for n in sorted({k.length for k in related.kimariji.values()})}
    sets |= {f"size:{len(family)}": [] for family in related.families.values()}
    for card in related.learning_order:
        sets[f"size:{len(related.family(card))}"].append(card)
        sets[f"length:{related.kimariji[card].length}"].append(card)
        sets.setdefault(f"family:{card.upper.heard[0]}", []).append(card)
        if card.colour:
            sets[f"colour:{card.colour}"].append(card)
    return {name: tuple(cards) for name, cards in sets.items()}


def cards_in(name: str, learner: Learner) -> tuple[Card, ...]:
    if name == "learned":
        return learner.known
    if name == "weakest":
        return _weakest(learner)
    try:
        if name.startswith("cards:"):
            ids = dict.fromkeys(map(int, name.removeprefix("cards:").split(",")))
            return tuple(learner.deck.by_id[card_id] for card_id in ids)
        return fixed_sets(learner.deck)[name]
    except (KeyError, ValueError):
        raise UnknownCardSet(name) from None


def name_set(cards: list[Card]) -> str:
    return "cards:" + ",".join(str(card.id) for card in cards)


def _weakest(learner: Learner) -> tuple[Card, ...]:
    """The known cards that last least, made up for a beginner with the next ones to learn."""
    known = sorted(learner.known, key=lambda card: learner.stability(card, Skill.LISTEN))
    return tuple(dict.fromkeys([*known, *relations(learner.deck).learning_order]))[:_WEAKEST]
