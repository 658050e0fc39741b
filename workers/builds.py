"""Settings for a plain RQ worker on the builds queue: `rq worker -c workers.builds -S json`."""

from itinerary.jobs import logs
from itinerary.tasks.worker import prepare

logs.configure()
REDIS_URL, QUEUES = prepare("builds")
