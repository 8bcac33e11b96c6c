from flask import Blueprint

blueprint = Blueprint("clubs", __name__)
