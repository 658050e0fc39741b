"""Settings for a plain RQ worker on the bulk queue: `rq worker -c workers.bulk -S json`."""

from itinerary.jobs import logs
from itinerary.tasks.worker import prepare

logs.configure()
REDIS_URL, QUEUES = prepare("bulk")
