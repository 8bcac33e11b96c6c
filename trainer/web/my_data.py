"""A learner's own data: exporting it, importing it, and deleting the account."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import (
    Blueprint,
    Response,
    flash,
    redirect,
    render_template,
    request,
    send_file,
    session,
    url_for,
)
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from trainer.formats.archives import MAX_ARCHIVE_BYTES, MB
from trainer.formats.spreadsheets import file_name
from trainer.services.errors import Refusal
from trainer.services.my_data.deleting import at_stake, delete_account
from trainer.services.my_data.exporting import export_account
from trainer.services.my_data.importing import Imported, import_history
from trainer.web.context import account, db, now, visitor
from trainer.web.errors import explain
from trainer.web.language import t

blueprint = Blueprint("my_data", __name__, url_prefix="/settings/data")

_MEGABYTES = MAX_ARCHIVE_BYTES // MB


@blueprint.url_value_preprocessor
def _allow_an_archive(endpoint: str | None, _values: object) -> None:
    # No other hook runs before CSRFProtect reads the form.
    if endpoint == "my_data.page" and visitor():
        request.max_content_length = MAX_ARCHIVE_BYTES


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    if visitor() is None:
        return redirect(url_for("accounts.sign_in"))
    if request.endpoint == "my_data.delete":
        return _delete_page(t("error.too_large")), 413
    return _data_page(error=t("import_error.too_large", megabytes=_MEGABYTES)), 413


@blueprint.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    me = account()
    if request.method != "POST":
        return _data_page()
    try:
        imported = import_history(db(), me, request.files["export"].stream, now())
    except Refusal as refusal:
        message, status = explain(refusal)
        return _data_page(error=message), status
    # No redirect: posting the same file again changes nothing.
    return _data_page(imported)


@blueprint.get("/export")
def export() -> Response:
    me = account()
    # Written whole before it is sent, so that a failure is an error page and not half a file.
    with ExitStack() as on_failure:
        file = on_failure.enter_context(TemporaryFile())
        export_account(db(), me, file, now())
        on_failure.pop_all()
    size = file.tell()
    file.seek(0)
    name = file_name("karuta", me.nickname, str(me.calendar.study_day(now())), extension="zip")
    response = send_file(
        file, "application/zip", as_attachment=True, download_name=name, conditional=False
    )
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    me = account()
    if request.method != "POST":
        return _delete_page()
    try:
        delete_account(db(), me, request.form["password"], now())
    except Refusal as refusal:
        message, status = explain(refusal)
        return _delete_page(message), status
    session.clear()
    flash("data.deleted")
    return redirect(url_for("accounts.sign_in"))


def _data_page(imported: Imported | None = None, error: str | None = None) -> str:
    return render_template("my_data.html", imported=imported, error=error, megabytes=_MEGABYTES)


def _delete_page(error: str | None = None) -> str:
    return render_template("delete_account.html", stake=at_stake(db(), account()), error=error)
