"""How to play each game. A game's page is made of whichever `how.KIND.*` messages it has."""

from itertools import count, takewhile

from flask import Blueprint, abort, render_template

from trainer.karuta.rulesets import games
from trainer.services.decks import DEFAULT_DECK, stored_deck
from trainer.web.context import chosen_deck, db
from trainer.web.language import catalogue, kinds_words

blueprint = Blueprint("how_to_play", __name__)


@blueprint.get("/how-to-play/<kind>")
def page(kind: str) -> str:
    rules = games().get(kind) or abort(404)
    worded = catalogue().keys() | kinds_words().keys()

    def numbered(part: str) -> list[str]:
        keys = (f"how.{kind}.{part}.{number}" for number in count(1))
        return list(takewhile(worded.__contains__, keys))

    def first(*keys: str) -> str | None:
        return next((key for key in keys if key in worded), None)

    poems, suits = stored_deck(db(), DEFAULT_DECK), rules.staging.suits
    return render_template(
        "how_to_play/page.html",
        kind=kind,
        titles={each: first(f"how.{each}.title") or f"kind.{each}" for each in games()},
        lead=first(f"how.{kind}.lead", f"kind.{kind}.about"),
        steps=[(key, first(f"{key}.title")) for key in numbered("step")],
        manners=numbered("manners"),
        beyond=numbered("beyond"),
        note=first(f"how.{kind}.note"),
        poems=poems,
        # Someone whose own deck does not suit the game is still led to one that does.
        deck_id=None if suits(chosen_deck()) else DEFAULT_DECK,
        playable=suits(chosen_deck()) or suits(poems),
        is_read=rules.staging.order is not None,
    )
