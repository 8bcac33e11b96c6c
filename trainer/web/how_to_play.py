"""How to play each game: its numbered steps, their pictures, and its manners."""

from flask import Blueprint, abort, render_template

from trainer.karuta.rulesets import games

blueprint = Blueprint("how_to_play", __name__)


@blueprint.get("/how-to-play/<kind>")
def page(kind: str) -> str:
    if kind not in games():
        abort(404)
    return render_template("how_to_play/page.html", kind=kind)
