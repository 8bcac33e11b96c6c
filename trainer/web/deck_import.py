"""Importing a deck."""

from flask import Blueprint

blueprint = Blueprint("deck_import", __name__)
