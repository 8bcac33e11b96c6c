"""Editing a deck of one's own."""

from flask import Blueprint, Response, abort, request

from trainer.formats.pictures import PICTURE_TYPE
from trainer.services.own_decks.pictures import open_picture
from trainer.web.context import db, visitor

blueprint = Blueprint("deck_editor", __name__)


@blueprint.get("/decks/<deck_id>/pictures/<name>")
def picture(deck_id: str, name: str) -> Response:
    response = Response(open_picture(db(), visitor(), deck_id, name), mimetype=PICTURE_TYPE)
    # Checked at each use, so that the next pupil at a shared tablet is not shown it.
    response.cache_control.private = response.cache_control.no_cache = True
    response.set_etag(name)
    response.make_conditional(request)
    return response


@blueprint.get("/decks/new")
def new() -> Response:
    abort(404)


@blueprint.get("/decks/<deck_id>/edit")
def edit(deck_id: str) -> Response:
    abort(404)


@blueprint.get("/decks/<deck_id>/download")
def download(deck_id: str) -> Response:
    abort(404)
