"""The list of pages, and what happens round each of them."""

from functools import partial
from urllib.parse import parse_qsl, urlsplit

import psycopg
import streamlit as st

from belvedere.analytics.overview import list_sites
from belvedere.dashboard.data import ask
from belvedere.dashboard.pages import health, locate, rate, scene, signature, sites, sql, viewpoints, visitors
from belvedere.dashboard.rendering import STATIC, stylesheet
from belvedere.dashboard.screen import followed_link, notice
from belvedere.dashboard.settings import Settings
from belvedere.errors import BelvedereError
from belvedere.schema.database import has_reader_login
from belvedere.schema.failures import first_line

PAGES = {
    "sites": ("Sites", sites.show),
    "viewpoints": ("Viewpoints", viewpoints.show),
    "signature": ("Signature views", signature.show),
    "visitors": ("Visitors", visitors.show),
    "scene": ("3D scene", scene.show),
    "locate": ("Locate a photo", locate.show),
    "rate": ("Rate photos", rate.show),
    "sql": ("SQL", sql.show),
    "health": ("Data health", health.show),
}
LOGO, ICON = ((STATIC / name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))


def offered_pages(settings: Settings) -> list[str]:
    """A page that is not offered does not exist, whatever address is typed."""
    off = {"rate", "sql"} if settings.is_shared else set() if has_reader_login() else {"sql"}
    return [path for path in PAGES if path not in off]


def show_app(settings: Settings, paths: list[str]) -> None:
    st.session_state["basemap"] = settings.basemap
    pages = {
        path: st.Page(
            partial(_show, path, settings), title=PAGES[path][0], url_path=path, default=path == "sites"
        )
        for path in paths
    }
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(f"{page.title} · Belvedere", ICON, layout="wide")
    st.logo(LOGO, size="large")
    st.html(f"<style>{stylesheet('frame', 'content', 'map')}</style>")
    if link := followed_link():
        path, query = urlsplit(link).path, dict(parse_qsl(urlsplit(link).query))
        if path in pages and path != page.url_path:
            st.switch_page(pages[path], query_params=query)
        st.query_params.from_dict(query)
    page.run()


def _show(path: str, settings: Settings) -> None:
    try:
        if ask(list_sites):
            PAGES[path][1](settings)
        else:
            notice(
                "No sites yet",
                "Type one of these in a terminal, and reload this page when it has finished. "
                "The first makes a simulated landmark; the second takes a folder of your own photos.",
                "belvedere demo\nbelvedere run FOLDER",
            )
    except (BelvedereError, psycopg.OperationalError) as error:
        cause = str(error) if isinstance(error, BelvedereError) else f"{first_line(error)}."
        # The cause may name a socket, a folder or a host.
        notice("The database is not answering", "Please try again later." if settings.is_shared else cause)
