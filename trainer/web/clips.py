"""Readings. A clip's timings travel in a header, so that one request brings both."""

import json

from flask import Blueprint, Response, abort, request

from trainer.karuta.cards import Half
from trainer.services.decks import find_deck, kana_hints
from trainer.speech.clips import Part
from trainer.speech.library import VOICES
from trainer.web.context import account, parts

blueprint = Blueprint("clips", __name__, url_prefix="/clips")

_KEPT_SECONDS = 24 * 3600


@blueprint.get("/<voice>/<deck_id>/<int:card_id>/<any(upper,lower):part>")
def reading(voice: str, deck_id: str, card_id: int, part: Part) -> Response:
    deck = find_deck(deck_id)
    card = (deck.by_id.get(card_id) if card_id else deck.opening) or abort(404)
    return _clip(voice, card.upper if part == "upper" else card.lower, part, deck.language)


@blueprint.get("/<voice>/kana/<kana>")
def kana(voice: str, kana: str) -> Response:
    if kana not in kana_hints():
        abort(404)
    return _clip(voice, Half((kana,)), "sound", "ja")


def _clip(voice: str, half: Half, part: Part, language: str) -> Response:
    if voice not in VOICES:
        abort(404)
    # gTTS sends text to Google, so only someone who has switched it on may cause that.
    if voice == "gtts" and account().preferences.voice != voice:
        abort(403)
    clip = parts().clips.clip(voice, half, part, language)
    timings = {
        "voice": clip.voice,
        "exact": clip.exact,
        "starts_ms": [sound.start_ms for sound in clip.sounds],
        "end_ms": clip.sounds[-1].end_ms,
    }
    response = Response(clip.wav or b"", mimetype="audio/wav")
    response.headers["Karuta-Timings"] = json.dumps(timings, separators=(",", ":"))
    if clip.voice == voice and clip.wav:
        response.cache_control.private = True
        response.cache_control.max_age = _KEPT_SECONDS
        response.add_etag()
        response.make_conditional(request)
    return response
