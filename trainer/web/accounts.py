"""Signing up, in and out, and getting back in with a reset code."""

from flask import Blueprint, abort, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from trainer.formats.preferences import Preferences
from trainer.services import accounts, resets
from trainer.services.decks import find_deck
from trainer.services.errors import Refusal
from trainer.web.context import client_address, db, now, parts, remember_login
from trainer.web.errors import explain
from trainer.web.language import language, t
from trainer.web.tablet import shorten_tablet_login, tablet_name, tablet_register, this_is_a_tablet

blueprint = Blueprint("accounts", __name__)
blueprint.after_app_request(shorten_tablet_login)
blueprint.add_app_template_global(this_is_a_tablet)
blueprint.add_app_template_global(tablet_name)

JOIN_CODE = "join_code"
"""Where the cookie keeps a club's code while its holder signs up or in."""

_RETURN_TO = "return_to"
# A browser drops a cookie of over 4 kB, and the sign-in form's token with it.
_LONGEST_ADDRESS = 2500

_STARTING_POINTS = ("no_kana", "kana", "player")


def welcome_page(error: str | None = None) -> str:
    if this_is_a_tablet() and not session.get(JOIN_CODE) and request.method != "POST":
        return _sign_in_page()
    usual = "kana" if language() == "ja" else "no_kana"
    return render_template(
        "welcome.html",
        deck=find_deck(),
        starting_points=_STARTING_POINTS,
        start=request.form.get("start", usual),
        open_sign_up=parts().config.open_sign_up,
        error=error,
    )


def _sign_in_page(error: str | None = None) -> str:
    register = tablet_register()
    if register is None or "other" in request.args:
        open_sign_up = parts().config.open_sign_up
        return render_template("sign_in.html", open_sign_up=open_sign_up, error=error)
    pupils = {
        pupil.account.nickname: pupil
        for group in register.pupils_by_group.values()
        for pupil in group
    }
    pupil = pupils.get(request.values.get("nickname", ""))
    if pupil and error == t("error.sign_in"):
        # The name was tapped, so only the password can be wrong.
        error = t("error.password")
    return render_template("clubs/tablet.html", register=register, pupil=pupil, error=error)


def return_here_after_signing_in() -> None:
    if len(request.full_path) <= _LONGEST_ADDRESS:
        session[_RETURN_TO] = request.script_root + request.full_path


def _enter(token: str, destination: str) -> ResponseReturnValue:
    code, destination = session.get(JOIN_CODE), session.get(_RETURN_TO, destination)
    remember_login(token)
    return redirect(url_for("joining.join", code=code) if code else destination)


@blueprint.post("/sign-up")
def sign_up() -> ResponseReturnValue:
    if not parts().config.open_sign_up:
        return welcome_page(t("welcome.closed")), 403
    form = request.form
    start = form.get("start", "kana")
    if start not in _STARTING_POINTS:
        abort(400)
    preferences = Preferences.for_newcomer(language(), reads_kana=start != "no_kana")
    # A visitor who chose a deck on the shelf starts on it.
    preferences = preferences.model_copy(update={"deck": session.get("deck", "")})
    # The browser fills the zone in unseen, so one that we do not know must not stop anyone.
    time_zone = form.get("time_zone", "")
    try:
        token = accounts.sign_up(
            db(),
            form["nickname"],
            form["password"],
            preferences,
            time_zone if time_zone in accounts.time_zones() else "UTC",
            address=client_address(),
            now=now(),
        )
    except Refusal as refusal:
        message, status = explain(refusal)
        return welcome_page(message), status
    if start == "player":
        return _enter(token, url_for("drills.set_up", name="placement"))
    return _enter(token, url_for("home.index"))


@blueprint.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method != "POST":
        return _sign_in_page()
    nickname, password = request.form["nickname"], request.form["password"]
    try:
        token = accounts.sign_in(db(), nickname, password, address=client_address(), now=now())
    except Refusal as refusal:
        message, status = explain(refusal)
        return _sign_in_page(message), status
    return _enter(token, url_for("home.index"))


@blueprint.route("/reset", methods=["GET", "POST"])
def reset() -> ResponseReturnValue:
    if request.method != "POST":
        return render_template("clubs/reset.html")
    nickname, code, password = (request.form[name] for name in ("nickname", "code", "password"))
    try:
        token = resets.use_reset_code(
            db(), nickname, code, password, address=client_address(), now=now()
        )
    except Refusal as refusal:
        message, status = explain(refusal)
        return render_template("clubs/reset.html", error=message), status
    response = _enter(token, url_for("home.index"))
    flash("settings.password_changed")
    return response


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    accounts.sign_out(db(), session.get("login", ""))
    session.clear()
    return redirect(url_for("accounts.sign_in"))
