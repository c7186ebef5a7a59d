"""The web server: Streamlit, kept from talking to anybody else, and a route for the pictures."""

import re
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import psycopg
import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit import net_util

from belvedere.analytics.gallery import picture_jpeg
from belvedere.dashboard.app import offered_pages, show_app
from belvedere.dashboard.data import connection
from belvedere.dashboard.settings import LOOPBACK, MAX_UPLOAD_MB, Settings
from belvedere.errors import BelvedereError

THEME = {
    "base": "light",
    "primaryColor": "#b8482a",
    "backgroundColor": "#faf7f1",
    "secondaryBackgroundColor": "#f0eadf",
    "textColor": "#22303a",
    "linkColor": "#b8482a",
    "borderColor": "#ddd4c4",
    "headingFont": "serif",
    "baseRadius": "0.5rem",
}
# Long enough for one sitting, and short enough for a photo that its owner withdraws.
PICTURE_CACHING = "private, max-age=3600"


def streamlit_options(settings: Settings) -> dict[str, object]:
    """They outrank whatever a config.toml or the environment says."""
    return {f"theme.{name}": value for name, value in THEME.items()} | {
        "server.address": settings.address,
        "server.port": settings.port,
        "server.baseUrlPath": "",
        "server.headless": True,
        "server.fileWatcherType": "none",
        "server.maxUploadSize": MAX_UPLOAD_MB,
        "server.enableCORS": True,
        "server.enableXsrfProtection": True,
        "server.enableAgentApi": False,
        "browser.gatherUsageStats": False,
        "client.toolbarMode": "minimal",
        "client.showErrorDetails": "none",
        "client.showErrorLinks": False,
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
        "logger.enableRich": False,
        "runner.postScriptGC": False,  # A full collection after each click takes longer than the page.
    }


def serve(settings: Settings, on_ready: Callable[[], None]) -> None:
    _require_address(settings)
    paths = offered_pages(settings)
    # Streamlit would ask Amazon for this machine's address whenever a page of another origin knocks.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        on_ready()
        yield

    def main() -> None:
        show_app(settings, paths)

    # Otherwise a web page could point a name of its own at this machine, and run SQL.
    own_names = Middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"])
    st.App(
        main,
        lifespan=lifespan,
        routes=[Route("/pictures/{size}/{content_hash}.jpg", _picture)],
        middleware=[] if settings.is_shared else [own_names],
    ).run(config=streamlit_options(settings))


def _require_address(settings: Settings) -> None:
    family = socket.AF_INET6 if ":" in settings.address else socket.AF_INET
    try:
        socket.create_server((settings.address, settings.port), family=family).close()
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise BelvedereError(
            f"The dashboard cannot listen at {settings.url}: {cause}. Choose another --port or --host."
        ) from None


def _picture(request: Request) -> Response:
    """Named by its content, so that nobody can page through the pictures by counting."""
    content_hash, jpeg = request.path_params["content_hash"], None
    if re.fullmatch("[0-9a-f]{64}", content_hash):
        try:
            with connection() as db:
                jpeg = picture_jpeg(db, content_hash, large=request.path_params["size"] == "large")
        except (BelvedereError, psycopg.OperationalError):
            return Response(status_code=503)
    if jpeg is None:
        return Response(status_code=404)
    return Response(jpeg, media_type="image/jpeg", headers={"Cache-Control": PICTURE_CACHING})
