"""The WSGI entry, for `gunicorn app:app` and `flask run`."""

from itinerary.config import load_settings
from itinerary.jobs import logs
from itinerary.web.app import create_app

logs.configure()
app = create_app(load_settings())
