"""What the pages share on the screen. The address holds all that a link should bring back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

import streamlit as st

from belvedere.analytics.overview import Site, list_sites
from belvedere.dashboard.data import ask
from belvedere.dashboard.rendering import STATIC, render
from belvedere.dashboard.words import site_title

T = TypeVar("T")


@cache
def _canvas() -> Callable[..., Any]:
    scripts = ((STATIC / f"{name}.js").read_text(encoding="utf-8") for name in ("map", "scene", "canvas"))
    return st.components.v2.component("belvedere", js="\n".join(scripts), isolate_styles=False)


def draw(template: str, scene: dict[str, Any] | None = None, **values: Any) -> None:
    """A template, with its maps, its 3D scene and its links brought to life."""
    key = f"canvas-{template}"

    def follow() -> None:
        st.session_state["link"] = st.session_state[key].get("link")

    data = {"html": render(template, **values), "basemap": st.session_state["basemap"], "scene": scene}
    _canvas()(key=key, data=data, on_link_change=follow)


def followed_link() -> str | None:
    """The link that was just clicked in a template."""
    return st.session_state.pop("link", None)


def notice(title: str, text: str, command: str | None = None) -> None:
    st.html(render("notice", title=title, text=text, command=command))


def heading(title: str, about: str, above: str = "") -> None:
    st.html(render("heading", title=title, about=about, above=above))


def site_heading(page: str, about: str) -> Site:
    """The page's heading, and the choice of site, which carries over from page to page."""
    sites = {site.name: site for site in ask(list_sites)}
    asked = st.query_params.get("site")
    name = next(n for n in (asked, st.session_state.get("last_site"), *sites) if n in sites)
    st.session_state["last_site"] = st.session_state["site"] = name
    if asked != name:
        st.query_params["site"] = name
    titles = {known: site_title(known) for known in sites}
    are_distinct = len(set(titles.values())) == len(titles)
    with st.container(horizontal=True, vertical_alignment="bottom", key="heading"):
        heading(titles[name], about, above=page)
        st.selectbox(
            "Site",
            list(sites),
            format_func=titles.__getitem__ if are_distinct else str,
            key="site",
            width=260,
            on_change=lambda: st.query_params.from_dict({"site": st.session_state["site"]}),
        )
    if asked not in (None, name):
        notice("That site is not here", f"There is no site named “{asked}”, so this is {titles[name]}.")
    return sites[name]


def filter_choice(label: str, name: str, anything: str, options: Sequence[str]) -> str | None:
    """One of the options, kept in the address under `name`, or None for `anything`."""
    asked = st.query_params.get(name)
    chosen = asked if asked in options else None
    st.session_state[name] = chosen or anything

    def change() -> None:
        kept = {k: v for k, v in st.query_params.items() if k in ("site", "season", "time") and k != name}
        value = st.session_state[name]
        st.query_params.from_dict(kept if value == anything else kept | {name: value})

    st.segmented_control(
        label, [anything, *options], required=True, key=name, on_change=change, label_visibility="collapsed"
    )
    return chosen


def number_in_address(name: str) -> int | None:
    text = st.query_params.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else None


@dataclass(frozen=True)
class Leaf(Generic[T]):
    """One page of a long list."""

    items: Sequence[T]
    number: int
    count: int


def leaf_of(items: Sequence[T], size: int, holding: T | None = None) -> Leaf[T]:
    """The page that holds that item, or else the one that the address asks for."""
    count = max(1, -(-len(items) // size))
    number = (
        min(number_in_address("page") or 1, count) if holding is None else items.index(holding) // size + 1
    )
    return Leaf(items[(number - 1) * size : number * size], number, count)
