"""One HTTP GET, bounded in size, in time and in where it may lead."""

import logging
import os
import re
import socket
import threading
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import httpx

from belvedere.etl.sources.addresses import Refused, check_address, check_host, private_is_allowed

MAX_BYTES = 50_000_000  # A camera's largest JPEGs fit.
MAX_SECONDS = 120.0
MAX_SILENCE_S = 30
MAX_REDIRECTS = 5

logging.getLogger("httpx").setLevel(logging.WARNING)  # It would log each URL, and Flickr's hold the key.


class TooLarge(Exception):
    pass


@dataclass(frozen=True)
class Reply:
    status: int
    headers: httpx.Headers
    body: bytes


def new_client() -> httpx.Client:
    contact = re.sub(r"[^ -~]|[()]", "", os.environ.get("BELVEDERE_CONTACT", "")).strip()
    agent = f"Belvedere/{version('belvedere')} ({contact or 'landmark photo analytics'})"
    # Each request has a connection of its own, so that each can be checked and cut.
    limits = httpx.Limits(max_keepalive_connections=0)
    return httpx.Client(headers={"User-Agent": agent}, timeout=MAX_SILENCE_S, limits=limits)


def get(client: httpx.Client, url: httpx.URL, trusted_host: str, compressed: bool) -> Reply:
    """Raises `Refused`, `TooLarge`, or another OSError whose text does not quote the URL."""
    request = client.build_request("GET", url, headers={} if compressed else {"Accept-Encoding": "identity"})
    deadline = time.monotonic() + MAX_SECONDS
    for _ in range(MAX_REDIRECTS + 1):
        if request.url.scheme not in ("http", "https") or not request.url.host:
            raise Refused("it leads to an address that is not http or https")
        try:
            with (
                _Watch(request, trusted_host, deadline),
                closing(client.send(request, stream=True)) as answer,
            ):
                if not answer.next_request:
                    return Reply(answer.status_code, answer.headers, _body(answer, compressed))
                request = answer.next_request
        except httpx.TimeoutException:
            raise TimeoutError("the server does not answer in time") from None
        except httpx.ConnectError as error:
            raise OSError(f"no connection to {request.url.host} ({error})") from None
        except (httpx.InvalidURL, UnicodeError, OverflowError):
            raise Refused("it leads to a malformed address") from None
        except httpx.HTTPError as error:
            raise OSError(f"the transfer broke off ({type(error).__name__})") from None
    raise Refused("it is redirected too often")


def _body(answer: httpx.Response, compressed: bool) -> bytes:
    if not answer.is_success:
        return b""
    if int(answer.headers.get("Content-Length", 0)) > MAX_BYTES:
        raise TooLarge
    body = bytearray()
    # A stranger's body is never inflated: a few kilobytes could fill the memory.
    for chunk in answer.iter_bytes() if compressed else answer.iter_raw():
        body += chunk
        if len(body) > MAX_BYTES:
            raise TooLarge
    return bytes(body)


class _Watch(ExitStack):
    """Checks whom a request reaches, and cuts it at the deadline, however slowly its bytes trickle."""

    def __init__(self, request: httpx.Request, trusted_host: str, deadline: float) -> None:
        super().__init__()
        self.host, self.deadline, self.is_direct = request.url.raw_host.decode(), deadline, True
        self.is_guarded = request.url.host != trusted_host and not private_is_allowed()
        if self.is_guarded:
            check_host(self.host)
        request.extensions = {**request.extensions, "trace": self._on_event}
        self.callback(self._fail_if_late)

    def _on_event(self, event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.started"):
            self.is_direct = details["host"] == self.host  # Or else through the user's proxy.
        elif event.endswith("connect_tcp.complete"):
            stream = details["return_value"]
            self.callback(stream.close)
            line = self.enter_context(stream.get_extra_info("socket").dup())  # TLS takes the original away.
            if self.is_guarded and self.is_direct:  # A name can resolve differently the second time.
                check_address(self.host, line.getpeername()[0])
            timer = threading.Timer(self.deadline - time.monotonic(), _cut, [line])
            timer.daemon = True
            timer.start()
            self.callback(timer.cancel)

    def _fail_if_late(self) -> None:
        if time.monotonic() >= self.deadline:
            raise TimeoutError(f"it takes more than {MAX_SECONDS:g} s") from None


def _cut(line: socket.socket) -> None:
    with suppress(OSError):
        line.shutdown(socket.SHUT_RDWR)
