"""How each game is played."""

from flask import Blueprint

blueprint = Blueprint("how_to_play", __name__)
