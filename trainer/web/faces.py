"""A face as both torifuda.js and the torifuda macro draw it."""

from typing import Any

from flask import url_for

from trainer.karuta.cards import Card, Deck
from trainer.karuta.faces import Setting, face_of

_CUE_KANA = 5
_CUE_LETTERS = 40


def look(deck: Deck, card: Card) -> dict[str, Any] | None:
    """None for a poem in three columns. static/js/types.js describes the shape."""
    face = face_of(deck, card)
    if face is None:
        return None
    traits = {
        "headed": card.head,
        "long-head": len(card.head) > 1,
        "head-tells": face.head_tells,
        "pictured": card.picture,
        "long-lead": face.long_lead,
    }
    picture = card.picture and url_for("deck_editor.picture", deck_id=deck.id, name=card.picture)
    return {
        "classes": " ".join([setting_classes(face.setting), *filter(traits.get, traits)]),
        "pieces": face.pieces,
        "head": card.head,
        "picture": picture,
    }


def cue(deck: Deck, card: Card) -> str:
    """A little of a face, to stand for it in a list: its start, or the words that tell it."""
    face = face_of(deck, card)
    if face is None or card.upper.unit == "sound":
        return card.face[:_CUE_KANA]
    told = "".join("…" if role == "shared" else text for text, role in face.pieces)
    return told[:_CUE_LETTERS]


def setting_classes(setting: Setting) -> str:
    direction = "vertical" if setting.vertical else "horizontal"
    wordy = " wordy" * (setting.fit > 7 and not setting.vertical)
    return f"{direction} fit-{setting.fit}{' brush' * setting.brush}{wordy}"
