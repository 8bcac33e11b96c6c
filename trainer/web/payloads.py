"""The JSON that the browser draws from. static/js/types.js describes the same shapes."""

from typing import Any

from trainer.drills.judge import Outcome
from trainer.drills.steps import Lesson, Naming, Primer, Round, Step
from trainer.formats.preferences import Preferences
from trainer.karuta.cards import Card, Deck
from trainer.karuta.families import relations
from trainer.karuta.romaji import romanise
from trainer.services.decks import kana_hints
from trainer.services.runs import IssuedPlan, RunSoFar
from trainer.services.summary import Summary
from trainer.web.language import language, localised

Payload = dict[str, Any]

_ROMANISED_ON_A_FACE = 4
# A face is read letter by letter, so its old kana keep their own names.
_LETTER_NAMES = {"を": "wo", "ゐ": "wi", "ゑ": "we"}


def letter_name(kana: str) -> str:
    return _LETTER_NAMES.get(kana) or romanise(kana)


def card_payload(deck: Deck, card: Card) -> Payload:
    related = relations(deck)
    return {
        "id": card.id,
        "face": card.face,
        "face_romaji": _caption(card.face, related.telling_length[card]),
        "telling_length": related.telling_length[card],
        "sounds": card.upper.spelled,
        "romaji": [romanise(sound) for sound in card.upper.sounds],
        "length": related.kimariji[card].length,
        "upper": " ".join(card.upper.text),
        "lower": " ".join(card.lower.text),
        "mnemonic": localised(card.mnemonic),
        "gloss": card.gloss if language() == "en" else "",
    }


def plan_payload(plan: IssuedPlan) -> Payload:
    deck = plan.deck
    shown = {card for step in plan.steps for card in _cards_shown(step)}
    primed = {kana for step in plan.steps if isinstance(step, Primer) for kana in step.kana}
    hints = kana_hints() if language() == "en" else {}
    return {
        "number": plan.number,
        "steps": plan.steps,
        "verdicts": [vars(table) for table in plan.verdicts],
        "backlog": len(plan.backlog),
        "cards": {card: card_payload(deck, deck.by_id[card]) for card in shown},
        "kana": {
            kana: {"romaji": letter_name(kana), "hint": hints.get(kana, "")} for kana in primed
        },
    }


def run_payload(so_far: RunSoFar, preferences: Preferences) -> Payload:
    deck = so_far.plans[0].deck
    opacity = {"never": None, "always": {}, "fade": so_far.romaji_opacity}[preferences.romaji]
    return {
        "id": so_far.run.id,
        "deck": deck.id,
        "has_opening": deck.opening is not None,
        "voice": "paced" if so_far.run.silent else preferences.voice,
        "romaji_opacity": opacity,
        "correct_outcomes": [outcome for outcome in Outcome if outcome.correct],
        "plans": [plan_payload(plan) for plan in so_far.plans],
        "answered": [[*question, correct] for question, correct in so_far.answered.items()],
        "spoiled": so_far.spoiled,
        "taught": so_far.taught,
        "memorise_left_ms": so_far.memorise_left_ms,
    }


def summary_payload(summary: Summary) -> Payload | None:
    """The field and the touches on it, for a run that read a dealt field through."""
    if summary.field is None:
        return None
    deck = summary.deck
    shown = _cards_shown(summary.field)
    return {
        "slots": summary.field.slots,
        "cards": {card: card_payload(deck, deck.by_id[card]) for card in shown},
        "results": [
            {
                "card": result.card.id,
                "live": result.live,
                "outcome": result.outcome,
                "touched": result.touched and result.touched.id,
                "length": result.kimariji_length,
                "sounds_heard": result.sounds_heard,
            }
            for result in summary.results
        ],
    }


def _caption(face: str, telling_length: int) -> list[tuple[str, str]]:
    """Romaji for a face's start, skipping ahead to its telling kana if that is far along."""
    named = [(kana, letter_name(kana)) for kana in face[: max(telling_length, 3)]]
    return (
        named
        if len(named) <= _ROMANISED_ON_A_FACE
        else [*named[:2], (named[-1][0], "…" + named[-1][1])]
    )


def _cards_shown(step: Step) -> list[int]:
    match step:
        case Round():
            named = (card for r in step.readings for card in (r.card, *r.rivals, *r.shortened_by))
            return [*(slot.card for slot in step.slots), *named]
        case Naming():
            return [step.card, *step.choices]
        case Lesson():
            return [step.card, *step.rivals]
    return []
