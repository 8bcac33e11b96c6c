from flask import Blueprint

blueprint = Blueprint("own_cards", __name__)
