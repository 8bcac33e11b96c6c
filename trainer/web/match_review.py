"""Looking back at a match."""

from flask import Blueprint

blueprint = Blueprint("match_review", __name__)
