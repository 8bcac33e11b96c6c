"""Importing a deck."""

from flask import Blueprint, render_template

from trainer.web.context import account

blueprint = Blueprint("deck_import", __name__)


@blueprint.get("/decks/import")
def start() -> str:
    account()
    return render_template("decks/import.html")
