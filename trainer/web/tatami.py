"""Marking a match that was played with real cards."""

from flask import Blueprint, render_template

from trainer.web.context import account

blueprint = Blueprint("tatami", __name__)


@blueprint.get("/tatami")
def mark() -> str:
    account()
    return render_template("page.html")
