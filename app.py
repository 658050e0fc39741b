"""The WSGI entry, for `gunicorn app:app` and `flask run`."""

from itinerary.config import load_settings
from itinerary.web.app import create_app

app = create_app(load_settings())
