"""`belvedere`, reporting its import of torch, and reporting and stopping any reach beyond loopback."""

import sys

from belvedere.cli.app import main


def watch(event, arguments):
    if event == "import" and arguments[0] == "torch":
        print("TORCH", flush=True)
    address = {"socket.connect": arguments[1:], "socket.getaddrinfo": [arguments]}.get(event)
    if address and isinstance(address[0], tuple) and not str(address[0][0]).startswith("127."):
        print("OUTSIDE", address[0][0], flush=True)
        raise OSError("Tests stay on loopback.")


if __name__ == "__main__":
    sys.addaudithook(watch)
    main()
