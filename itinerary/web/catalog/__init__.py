"""The catalog's pages. All agents share one catalog."""

from itinerary.web.catalog import imports
from itinerary.web.catalog.suppliers import blueprint

blueprint.register_blueprint(imports.blueprint)

__all__ = ["blueprint"]
