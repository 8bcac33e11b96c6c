from flask import Blueprint

blueprint = Blueprint("teiichi", __name__)
