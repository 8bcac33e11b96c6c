"""The front page and the learner's progress."""

from flask import Blueprint, render_template

from trainer.services.comments import fresh_comments
from trainer.services.decks import find_deck
from trainer.services.homework import my_homework, worth_showing
from trainer.services.overview import progress as progress_of
from trainer.services.overview import the_day
from trainer.web.accounts import welcome_page
from trainer.web.context import account, db, now, visitor

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def index() -> str:
    if visitor() is None:
        return welcome_page()
    return render_template(
        "today.html",
        day=the_day(db(), account(), find_deck(), now()),
        homework=worth_showing(my_homework(db(), account(), now())),
        comments=fresh_comments(db(), account(), now()),
    )


@blueprint.get("/progress")
def progress() -> str:
    return render_template(
        "progress.html", progress=progress_of(db(), account(), find_deck(), now())
    )


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    return {"status": "ok"}
