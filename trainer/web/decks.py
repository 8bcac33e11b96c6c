"""The shelf of decks, and one deck's page."""

from flask import Blueprint

blueprint = Blueprint("decks", __name__)
