"""Where errors become statuses, and pages or JSON."""

from flask import Flask, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from pydantic import ValidationError
from werkzeug.exceptions import HTTPException

from trainer.services.errors import Conflict, Invalid, NotFound, Refusal, Throttled
from trainer.web.language import t

_STATUSES = {Invalid: 400, NotFound: 404, Conflict: 409, Throttled: 429}
_MESSAGES = {
    401: "error.signed_out",
    403: "error.stale_page",
    404: "error.not_found",
    413: "error.too_large",
    500: "error.server",
}


def explain(refusal: Refusal) -> tuple[str, int]:
    return t(refusal.key, **refusal.values), _STATUSES[type(refusal)]


def handle_errors(app: Flask) -> None:
    app.register_error_handler(Refusal, lambda refusal: _answer(*explain(refusal)))
    app.register_error_handler(ValidationError, _malformed)
    app.register_error_handler(HTTPException, _http_error)


def _malformed(error: ValidationError) -> ResponseReturnValue:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))[:100] or "body"
    return _answer(t("error.malformed", place=place, cause=first["msg"][:200]), 400)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = 403 if isinstance(error, CSRFError) else error.code or 500
    if status == 401 and not _wants_json():
        return redirect(url_for("accounts.sign_in"))
    return _answer(t(_MESSAGES.get(status, "error.bad_request")), status)


def _wants_json() -> bool:
    return request.path.startswith(("/api/", "/clips/"))


def _answer(message: str, status: int) -> ResponseReturnValue:
    if _wants_json():
        return jsonify(error=message), status
    return render_template("error.html", message=message, status=status), status
