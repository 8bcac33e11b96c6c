from flask import Blueprint

blueprint = Blueprint("my_data", __name__)
