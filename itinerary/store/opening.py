"""Opening the database, and bringing its schema up to date."""

import importlib
import pkgutil

from itinerary import store
from itinerary.config import Settings, UserError
from itinerary.store import installation
from itinerary.store.base import metadata
from itinerary.store.database import Database
from itinerary.trips.shapes import new_id


def open_database(settings: Settings, *, create: bool = True) -> Database:
    database = Database(settings)
    if not create and database.path and not database.path.exists():
        raise UserError(f"There is no database at {database.path}. Set ITINERARY_DATA_DIR to the app's data folder.")
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    for module in pkgutil.iter_modules(store.__path__):
        if not module.ispkg:
            importlib.import_module(f"itinerary.store.{module.name}")
    database.write(metadata.create_all)
    database.write(lambda db: installation.get(db, "id") or installation.put(db, "id", new_id()))
    return database
