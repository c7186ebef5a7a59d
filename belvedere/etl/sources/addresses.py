"""Which addresses a URL from a table or a service may lead to."""

import ipaddress
import os
import socket
from contextlib import suppress

ALLOW_PRIVATE = "BELVEDERE_ALLOW_PRIVATE_URLS"
# IPv6 addresses that a gateway turns into the IPv4 address in their last four bytes.
_WRAPPERS = [ipaddress.ip_network(prefix) for prefix in ("::/96", "::ffff:0:0/96", "64:ff9b::/96")]


class Refused(OSError):
    """A URL that must not be followed, or that its server refuses. Asking again at once is no use."""


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        if any(address in wrapper for wrapper in _WRAPPERS):
            address = ipaddress.IPv4Address(address.packed[-4:])
        elif address.sixtofour:
            address = address.sixtofour
        elif address.is_site_local or address.is_reserved:
            return False
    return address.is_global and not address.is_multicast


def private_is_allowed() -> bool:
    return os.environ.get(ALLOW_PRIVATE, "").strip().lower() in ("1", "true", "yes")


def check_address(host: str, address: str) -> None:
    if not is_public(address):
        raise Refused(f"{host} is not a public address; {ALLOW_PRIVATE}=1 allows those")


def check_host(host: str) -> None:
    # A name that is unknown here fails on connecting, unless a proxy knows it.
    with suppress(socket.gaierror):
        for *_, (address, *_) in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM):
            check_address(host, str(address))
