"""The list of trips."""

from flask import Blueprint, render_template

blueprint = Blueprint("trip_list", __name__)


@blueprint.get("/")
def index() -> str:
    return render_template("trip_list/index.html")
