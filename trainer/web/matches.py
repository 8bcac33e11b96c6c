"""Setting up a match, and playing it."""

from flask import Blueprint

blueprint = Blueprint("matches", __name__)
