"""A club's own reader: recording, and correcting the times."""

from flask import Blueprint

blueprint = Blueprint("recordings", __name__)
