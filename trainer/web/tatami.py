"""Marking a match that was played with real cards."""

from flask import Blueprint

blueprint = Blueprint("tatami", __name__)
