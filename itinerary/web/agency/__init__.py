"""The admins' pages."""

from flask import Blueprint

from itinerary.web.agency import people, profile, rates

blueprint = Blueprint("agency", __name__, url_prefix="/agency")
for part in (profile, rates, people):
    blueprint.register_blueprint(part.blueprint)
