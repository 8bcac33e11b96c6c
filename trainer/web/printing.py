"""A deck on paper."""

from flask import Blueprint, abort

blueprint = Blueprint("printing", __name__)


@blueprint.get("/decks/<deck_id>/print")
def cards(deck_id: str) -> str:
    abort(404)


@blueprint.get("/decks/<deck_id>/chart")
def chart(deck_id: str) -> str:
    abort(404)
