"""A patient client of one service: it keeps the service's pace, waits when told to, and tries again."""

import json
import math
import os
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import httpx

from belvedere.errors import BelvedereError
from belvedere.etl.sources import transfer
from belvedere.etl.sources.addresses import Refused
from belvedere.etl.sources.base import Busy, ServiceDown
from belvedere.etl.sources.services import Service
from belvedere.models.picture import UnreadablePicture

Result = TypeVar("Result")

# Seconds before each further attempt. A failed call fails the site, but a picture can wait for tomorrow.
CALL_PAUSES_S = (1, 2, 5, 15, 30, 60)
DOWNLOAD_PAUSES_S = (1, 3, 8)
THROTTLED_S = 5  # The least that Wikimedia asks for.
MAX_RETRY_AFTER_S = 600  # A host that asks for more is left alone until the next refresh.
MAX_FAILURES_IN_A_ROW = 10  # And so is one that seems to be down.


class Web:
    def __init__(self, service: Service) -> None:
        self.service, self.client, self.factor = service, transfer.new_client(), _wait_factor()
        self._stopped = threading.Event()
        self._lock = threading.Lock()
        self._free_at: dict[str, float] = defaultdict(float)
        self._failures = Counter[str]()
        try:
            self.api = httpx.URL(service.api)
        except httpx.InvalidURL:
            raise BelvedereError(f"{service.variable} is not a URL. Mend or unset it.") from None

    def call(self, parameters: Mapping[str, Any], check: Callable[[Any], None]) -> Any:
        """The API's JSON. `check` raises `Busy` for an answer that is worth asking for again."""

        def parse(reply: transfer.Reply) -> Any:
            if reply.status != 200:
                hint = ". Set BELVEDERE_CONTACT to your e-mail address" if reply.status == 403 else ""
                raise Refused(f"it answers HTTP {reply.status}{hint}")
            try:
                check(answer := json.loads(reply.body))
            except (ValueError, LookupError, TypeError, AttributeError):
                raise Busy("its answer is not the JSON that was asked for") from None
            return answer

        try:
            return self._get(self.api.copy_merge_params(parameters), parse, is_call=True)
        except (OSError, transfer.TooLarge) as error:
            cause = str(error) or "its answer is too large"
            raise ServiceDown(f"{self.service.name} cannot be read: {cause}.") from None

    def download(self, url: str) -> bytes:
        """Raises OSError for what may pass, else `UnreadablePicture`."""
        try:
            return self._get(httpx.URL(url), self._picture, is_call=False)
        except (httpx.InvalidURL, UnicodeError):
            raise UnreadablePicture("Its URL is malformed.") from None
        except transfer.TooLarge:
            raise UnreadablePicture(f"The download is over {transfer.MAX_BYTES / 1e6:g} MB.") from None
        except _CutShort as error:  # Each time, so it is the file itself.
            raise UnreadablePicture(f"The picture is damaged: {error}.") from None

    @contextmanager
    def stopped_on_error(self) -> Iterator[None]:
        """Ends every thread's waiting, or Ctrl-C would have to sit out a Retry-After."""
        try:
            yield
        except BaseException:
            self._stopped.set()
            raise

    def _picture(self, reply: transfer.Reply) -> bytes:
        if reply.status in (404, 410):
            raise UnreadablePicture(f"There is no picture at its URL (HTTP {reply.status}).")
        if reply.status != 200:
            raise Refused(f"the server answers HTTP {reply.status}")
        if self.service.api and reply.body.lstrip()[:1] in (b"", b"<", b"{"):
            raise Busy("the server sends an error page")
        # A JPEG's last scan ends with this marker. Without a stated length, nothing else shows a break.
        if reply.body.startswith(b"\xff\xd8") and b"\xff\xd9" not in reply.body.split(b"\xff\xda", 1)[-1]:
            raise _CutShort("it arrives cut short")
        return reply.body

    def _get(self, url: httpx.URL, parse: Callable[[transfer.Reply], Result], is_call: bool) -> Result:
        host = "" if is_call else url.netloc.decode()  # The API has a pace of its own.
        pauses = iter(CALL_PAUSES_S if is_call else DOWNLOAD_PAUSES_S)
        while True:
            self._await_turn(host, self.service.call_gap_s if is_call else self.service.download_gap_s)
            reply = None
            try:
                reply = transfer.get(self.client, url, self.api.host, compressed=is_call)
                self._hold(host, self.factor * len(reply.body) / self.service.bytes_per_s)
                if reply.status in (408, 429) or reply.status >= 500:
                    raise Busy(f"the server answers HTTP {reply.status}", reply.status in (429, 503))
                result = parse(reply)
            except Refused:
                raise
            except OSError as error:
                asked_s = retry_after_s(reply.headers.get("Retry-After", "")) if reply else 0
                if asked_s > MAX_RETRY_AFTER_S:
                    self._failures[host] += MAX_FAILURES_IN_A_ROW
                    raise OSError(f"the server asks for a pause of {asked_s / 60:.0f} minutes") from None
                if asked_s or (isinstance(error, Busy) and error.is_throttled):
                    self._hold(host, max(asked_s, self.factor * THROTTLED_S))
                if (pause_s := next(pauses, None)) is None:
                    self._failures[host] += not isinstance(error, _CutShort)
                    raise
                self._stopped.wait(self.factor * pause_s)
            else:
                if self._failures[host] < MAX_FAILURES_IN_A_ROW:
                    self._failures[host] = 0
                return result

    def _await_turn(self, host: str, gap_s: float) -> None:
        while not self._stopped.is_set() and self._failures[host] < MAX_FAILURES_IN_A_ROW:
            with self._lock:
                if (wait_s := self._free_at[host] - time.monotonic()) <= 0:
                    self._free_at[host] = time.monotonic() + self.factor * gap_s
                    return
            self._stopped.wait(wait_s)
        raise OSError("the server is busy or down")

    def _hold(self, host: str, seconds: float) -> None:
        """Keeps every thread from the host for so long."""
        with self._lock:
            self._free_at[host] = max(self._free_at[host], time.monotonic() + seconds)


class _CutShort(Busy):
    pass


def retry_after_s(header: str) -> float:
    """The header holds seconds or a date."""
    with suppress(ValueError):
        return max(0.0, float(header))
    with suppress(ValueError, OverflowError):
        return max(0.0, parsedate_to_datetime(header).timestamp() - time.time())
    return 0.0


def _wait_factor() -> float:
    """A mirror of one's own needs no etiquette. Retry-After is honoured whatever this says."""
    with suppress(ValueError):
        if 0 <= (factor := float(os.environ.get("BELVEDERE_WAIT_FACTOR") or 1)) < math.inf:
            return factor
    raise BelvedereError("BELVEDERE_WAIT_FACTOR is not a number of 0 or more. Mend or unset it.")
