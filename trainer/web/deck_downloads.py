"""Downloading a deck. The editor's blueprint holds the route."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import Response, abort, make_response, render_template, request, send_file, url_for

from trainer.formats.deck_exports import deck_csv
from trainer.formats.spreadsheets import CSV_TYPE, file_name
from trainer.karuta.cards import Deck
from trainer.services.decks import open_deck
from trainer.services.own_decks.exporting import (
    AnkiOrder,
    export_anki,
    export_archive,
    voices_to_take,
)
from trainer.web.context import account, db, now, parts
from trainer.web.language import language, localised

_TYPES = {"zip": "application/zip", "csv": CSV_TYPE, "apkg": "application/apkg"}


def download(deck_id: str) -> Response:
    me, kind = account(), request.args.get("as")
    deck = open_deck(db(), me, deck_id)
    if kind is None:
        voices = voices_to_take(db(), me, deck)
        return make_response(render_template("decks/download.html", deck=deck, voices=voices))
    if kind not in _TYPES:
        abort(404)
    title = localised(deck.title)
    # Written whole before it is sent, so that a failure is an error page and not half a file.
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(TemporaryFile())
        if kind == "csv":
            file.write(deck_csv(deck, language()))
        elif kind == "zip":
            export_archive(db(), me, deck_id, file)
        else:
            # A page that has shown progress says that it has finished before the file comes.
            waiting = "waiting" in request.args
            order = AnkiOrder(deck_id, title, request.args.get("voice", ""))
            workshop = parts().config.data_dir / "exports"
            done = export_anki(db(), me, order, workshop, None if waiting else file, now())
            if waiting or done is not None:
                return _progress(deck, order, done)
        unless_sent.pop_all()
    size = file.tell()
    file.seek(0)
    name = file_name(title, extension=kind)
    response = send_file(
        file,
        _TYPES[kind],
        as_attachment=True,
        download_name=f"karuta{name}" if name.startswith(".") else name,
        conditional=False,
    )
    response.content_length = size
    response.headers["Cache-Control"] = "no-store"
    return response


def _progress(deck: Deck, order: AnkiOrder, done: int | None) -> Response:
    response = make_response(render_template("decks/preparing.html", deck=deck, done=done))
    here = url_for(".download", deck_id=deck.id, voice=order.voice)
    response.headers["Refresh"] = f"0; url={here}&as=apkg{'' if done is None else '&waiting'}"
    return response
