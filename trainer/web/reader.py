"""The reader for real cards."""

from flask import Blueprint

blueprint = Blueprint("reader", __name__)
