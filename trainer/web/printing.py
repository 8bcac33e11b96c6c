"""A deck on paper."""

from flask import Blueprint

blueprint = Blueprint("printing", __name__)
