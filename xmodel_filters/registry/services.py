"""Asking one registry: with consent, at its pace, and never taking a failure for an answer."""

import re
import threading
import time
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from ..calls.http import USER_AGENT, Reply, exchange
from ..calls.retrying import Attempts, Service
from ..calls.throttle import Throttle
from ..guards.addresses import Endpoint
from ..guards.consent import is_granted
from ..guards.failure import Failure

T = TypeVar("T")

RECIPIENT = "registries"
# After so many failed look-ups in a row, the rest are not kept waiting for this service.
GIVE_UP_AFTER = 8
# A little under the stated rate, since requests do not arrive as evenly as they leave.
_MARGIN = 0.9
_STATED = ("x-rate-limit-limit", "x-rate-limit-interval", "x-concurrency-limit")


class Options(NamedTuple):
    consent: tuple[str, ...] = ()
    mailto: str | None = None
    base_url: str | None = None
    jobs: int = 32
    timeout: float = 120
    cache_days: float = 7
    allow_secrets: bool = False
    dry_run: bool = False


class Registry(NamedTuple):
    name: str
    host: str
    # Its published limits, which hold until its replies state others.
    at_once: int
    per_second: float
    wants_mailto: bool = False
    throttles_with_403: bool = False


REGISTRIES = {
    "crossref": Registry("Crossref", "api.crossref.org", 1, 1, wants_mailto=True),
    "datacite": Registry("DataCite", "api.datacite.org", 2, 1.6, True, throttles_with_403=True),
    "arxiv": Registry("arXiv", "export.arxiv.org", 1, 1 / 3),
    "doi.org": Registry("doi.org", "doi.org", 4, 10),
    "openalex": Registry("OpenAlex", "api.openalex.org", 4, 10, throttles_with_403=True),
}


class Request(NamedTuple):
    service: str
    path: str
    also_fine: tuple[int, ...] = ()  # statuses that may be an answer, if the body says so


class Unreadable(Exception):
    """A reply is not in the service's own form."""


class Deadline:
    """One reference's time. No look-up gets all that is left, so that another may follow."""

    def __init__(self, seconds: float) -> None:
        self.left = seconds


class Client:
    def __init__(
        self,
        service: str,
        options: Options,
        loopback: Endpoint | None,
        audit: Callable[[], None],
        key: str = "",
    ) -> None:
        self.registry = registry = REGISTRIES[service]
        self.endpoint = loopback or Endpoint(f"https://{registry.host}", registry.host, True)
        self.granted = is_granted(options.consent, RECIPIENT, service, "references")
        self._audit, self._jobs = audit, options.jobs
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}
        if options.mailto and registry.wants_mailto:
            self._headers["User-Agent"] = f"{USER_AGENT} (mailto:{options.mailto})"
        # One request goes first, to learn the limits. A mock that states none has none.
        self._usual = (8, None) if loopback else (registry.at_once, registry.per_second * _MARGIN)
        self._limits: tuple[int, float | None] = (1, self._usual[1])
        self._stated = False
        self._service = Service(service, Throttle(*self._limits), keys=[key])
        self._failures = 0
        self._lock = threading.Lock()

    def ask(self, request: Request, read: Callable[[Reply], T], deadline: Deadline) -> T:
        """What `read` makes of the reply. Anything else is a `Failure` that names the service."""
        if not self.granted:
            raise Failure("consent_required", f"no consent to ask {self.registry.name}")
        self._audit()
        attempts = Attempts(self._service, deadline.left / 2)
        try:
            if fatal := self._service.fatal:
                raise fatal
            reply = attempts.send(lambda left: self._get(request.path, left), request.also_fine)
            answer = read(reply)
        except Unreadable:
            self._count_failure()
            raise Failure("unreadable_reply", f"{self.registry.name}: unreadable reply") from None
        except Failure as failure:
            self._count_failure()
            raise Failure(failure.code, f"{self.registry.name}: {_cause(failure)}") from None
        finally:
            deadline.left -= attempts.seconds
        self._failures = 0
        return answer

    def _get(self, path: str, seconds: float) -> Reply:
        reply = exchange(self.endpoint, path, self._headers, None, seconds)
        self._keep_to(reply.headers)
        if reply.status == 403 and self.registry.throttles_with_403:
            return reply._replace(status=429)
        if _number(reply.headers.get("x-ratelimit-remaining-usd", "")) == 0:
            self._give_up("today's allowance is spent")
        return reply

    def _keep_to(self, headers: Mapping[str, str]) -> None:
        """Crossref's rate differs between its routes, so the lowest that it states holds."""
        count, interval, at_once = (_number(headers.get(name, "")) for name in _STATED)
        with self._lock:
            jobs, rate = before = self._limits if self._stated else self._usual
            if count:
                stated = _MARGIN * count / min(interval or 1, 3600)
                rate = min(rate or stated, stated) if self._stated else stated
            self._stated |= bool(count or at_once)
            self._limits = limits = (max(1, int(at_once or jobs)), rate)
        if rate and before[1] is None:
            # The request that brought this news was not paced.
            time.sleep(min(1 / rate, 10))
        if not self._service.fatal:
            self._service.throttle.set_limits(*limits)

    def _count_failure(self) -> None:
        with self._lock:
            self._failures += 1
            if self._failures == GIVE_UP_AFTER:
                self._give_up(f"not asked after {GIVE_UP_AFTER} failures in a row")

    def _give_up(self, why: str) -> None:
        self._service.fatal = self._service.fatal or Failure("service_unavailable", why)
        self._service.ended.set()
        self._service.throttle.set_limits(self._jobs, None)


def _number(header: str) -> float | None:
    found = re.fullmatch(r"(\d{1,9}(?:\.\d{1,9})?)s?", header)
    return float(found[1]) if found else None


def _cause(failure: Failure) -> str:
    """A short phrase. A service's own words are never repeated, since they might quote a key."""
    status = failure.code.partition("_http_")[2]
    if status:
        return {"429": "throttled (HTTP 429)", "401": "key refused (HTTP 401)"}.get(
            status, f"HTTP {status}"
        )
    return "no answer in time" if failure.code == "timeout" else failure.message
