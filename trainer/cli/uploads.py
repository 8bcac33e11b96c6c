"""Waitress spools a whole request to disk before the app sees it. Only a login earns that room."""

from contextlib import suppress
from copy import copy

from flask import Flask
from flask.sessions import SecureCookieSessionInterface
from itsdangerous import BadData
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from werkzeug.http import parse_cookie

from trainer.app import MAX_REQUEST_BYTES
from trainer.cli.sending import PatientChannel
from trainer.web.transport import LOGIN_COOKIE, SECURE_LOGIN_COOKIE

# Just past the app's limit, it is the app that explains.
VISITORS_BYTES = 2 * MAX_REQUEST_BYTES


def channel_for(app: Flask) -> type[HTTPChannel]:
    class Parser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            may_be_large = self.chunked or self.content_length >= VISITORS_BYTES
            if may_be_large and not _holds_a_login(app, self.headers.get("COOKIE", "")):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = VISITORS_BYTES

    class Channel(PatientChannel):
        parser_class = Parser

    return Channel


def _holds_a_login(app: Flask, cookies: str) -> bool:
    """By its signature alone: the thread that reads every socket must not wait for the database."""
    signer = SecureCookieSessionInterface().get_signing_serializer(app)
    sent = parse_cookie(cookies)
    with suppress(BadData):
        value = sent.get(SECURE_LOGIN_COOKIE) or sent.get(LOGIN_COOKIE, "")
        return signer is not None and "login" in signer.loads(value)
    return False
