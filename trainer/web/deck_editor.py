"""Editing a deck of one's own."""

from flask import Blueprint

blueprint = Blueprint("deck_editor", __name__)
