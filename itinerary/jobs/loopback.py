"""The fast way to the next stage: a signed POST to the app."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from itsdangerous import BadData, URLSafeTimedSerializer

from itinerary.config import Settings
from itinerary.jobs import host
from itinerary.jobs.outbox import Outbox
from itinerary.store.jobs import Job, Ticket

if TYPE_CHECKING:
    import httpx

PATH = "/internal/stage"
VALID_SECONDS = 30
_WAIT_SECONDS = 0.25
# Each call waits for its claim to commit, and claims that arrive together share one commit.
_CALLS_AT_ONCE = 8


class Loopback:
    def __init__(self, settings: Settings, secret_key: str) -> None:
        self._settings = settings
        self._signer = URLSafeTimedSerializer(secret_key, salt="loopback")
        self.outbox = Outbox("loopback", self._deliver, _CALLS_AT_ONCE)
        os.register_at_fork(after_in_child=lambda: vars(self).pop("_client", None))

    @property
    def address(self) -> str | None:
        return self._settings.loopback_url or host.serving(self._settings).url

    def sign(self, ticket: Ticket) -> str:
        return self._signer.dumps(ticket)

    def verify(self, message: bytes) -> Ticket | None:
        """The signature alone authorises: behind a proxy every caller looks local."""
        try:
            return Ticket(*self._signer.loads(message, max_age=VALID_SECONDS))
        except BadData:
            return None

    def post(self, ticket: Ticket, wait_seconds: float = _WAIT_SECONDS) -> int | None:
        """The answer's status, or None when no address is known."""
        if not (address := self.address):
            return None
        return self._client.post(address + PATH, content=self.sign(ticket), timeout=wait_seconds).status_code

    def _deliver(self, job: Job) -> None:
        self.post(job.ticket)

    @cached_property
    def _client(self) -> "httpx.Client":
        import ssl

        import httpx

        # Loading certificates takes 20 ms, which every forked worker would pay for an http address.
        secure = (self.address or "").startswith("https")
        return httpx.Client(trust_env=False, verify=secure or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
