"""Signing up, in and out."""

from flask import Blueprint, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from trainer.formats.preferences import Preferences
from trainer.services import accounts
from trainer.services.decks import find_deck
from trainer.services.errors import Refusal
from trainer.web.context import db, now, remember_login
from trainer.web.errors import explain
from trainer.web.language import language

blueprint = Blueprint("accounts", __name__)

_STARTING_POINTS = ("no_kana", "kana", "player")


def welcome_page(error: str | None = None) -> str:
    usual = "kana" if language() == "ja" else "no_kana"
    return render_template(
        "welcome.html",
        deck=find_deck(),
        starting_points=_STARTING_POINTS,
        start=request.form.get("start", usual),
        error=error,
    )


@blueprint.post("/sign-up")
def sign_up() -> ResponseReturnValue:
    form = request.form
    start = form.get("start", "kana")
    if start not in _STARTING_POINTS:
        abort(400)
    no_kana = start == "no_kana"
    preferences = Preferences.model_validate(
        {"language": language(), "primer": no_kana, "romaji": "fade" if no_kana else "never"}
    )
    # The browser fills the zone in unseen, so one that we do not know must not stop anyone.
    time_zone = form.get("time_zone", "")
    try:
        token = accounts.sign_up(
            db(),
            form["nickname"],
            form["password"],
            preferences,
            time_zone if time_zone in accounts.time_zones() else "UTC",
            address=request.remote_addr or "",
            now=now(),
        )
    except Refusal as refusal:
        message, status = explain(refusal)
        return welcome_page(message), status
    remember_login(token)
    if start == "player":
        return redirect(url_for("drills.set_up", name="placement"))
    return redirect(url_for("home.index"))


@blueprint.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("sign_in.html")
    nickname, password = request.form["nickname"], request.form["password"]
    try:
        token = accounts.sign_in(
            db(), nickname, password, address=request.remote_addr or "", now=now()
        )
    except Refusal as refusal:
        message, status = explain(refusal)
        return render_template("sign_in.html", error=message), status
    remember_login(token)
    return redirect(url_for("home.index"))


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    accounts.sign_out(db(), session.get("login", ""))
    session.clear()
    return redirect(url_for("accounts.sign_in"))
