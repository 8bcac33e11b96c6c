from flask import Blueprint

blueprint = Blueprint("explorer", __name__)


@blueprint.get("/kimariji")
def tree() -> str:
    return ""
