from flask import Blueprint

blueprint = Blueprint("cards", __name__)


@blueprint.get("/cards")
def browse() -> str:
    return ""


@blueprint.get("/cards/<int:number>")
def card(number: int) -> str:
    return ""
