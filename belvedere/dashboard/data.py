"""The pages' way to the database: a few shared connections, and answers kept until something is committed."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from threading import Semaphore
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

import numpy as np
import psycopg
import streamlit as st

from belvedere.analytics.overview import Site, moment
from belvedere.analytics.point_cloud import landmark_outline
from belvedere.analytics.spots import landmark_of
from belvedere.dashboard.layers import Ground
from belvedere.schema.database import connect
from belvedere.schema.queries import Connection

P = ParamSpec("P")
T = TypeVar("T")

MAX_CONNECTIONS = 8  # However many people look, the nightly job and the analysts still get in.
MAX_ANSWERS = 300
MAX_AGE_S = 300  # Some answers, such as "out of date", change with the clock alone.

_turns = Semaphore(MAX_CONNECTIONS)
_idle: deque[Connection] = deque()
_held: ContextVar[tuple[Connection, str] | None] = ContextVar("held", default=None)


@contextmanager
def connection() -> Iterator[Connection]:
    with _turns:
        db = _live_connection()
        try:
            yield db
        finally:
            _idle.append(db)


def _live_connection() -> Connection:
    """A restart of the server ends the idle ones."""
    with suppress(IndexError):
        while db := _idle.pop():
            with suppress(psycopg.OperationalError):
                db.execute("")
                return db
            db.close()
    db = connect()
    db.prepare_threshold = None  # A plan made without the site's name reads every site.
    return db


@contextmanager
def one_moment() -> Iterator[tuple[Connection, str]]:
    """Every `ask` within it sees the same data, whatever a refresh publishes meanwhile."""
    if held := _held.get():
        yield held
        return
    with connection() as db, db.transaction():
        db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        token = _held.set(held := (db, moment(db)))
        try:
            yield held
        finally:
            _held.reset(token)


def ask(question: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    """What a function of `analytics` answers. All visitors share the result, so do not change it."""
    with one_moment() as (db, now):
        key = repr((now, question.__module__, question.__qualname__, args, kwargs))
        return cast(T, _remembered(key, lambda: question(db, *args, **kwargs)))


def ground_on_earth(site: Site) -> Ground:
    """For a map of latitudes and longitudes, so without a landmark that is not georeferenced."""
    landmark = ask(landmark_of, site.site_id)
    if landmark and landmark.on_earth:
        return Ground(site, landmark, ask(landmark_outline, site.site_id))
    return Ground(site, None, np.empty((0, 2)))


@st.cache_resource(max_entries=MAX_ANSWERS, ttl=MAX_AGE_S, show_spinner=False)
def _remembered(key: str, _answer: Callable[[], Any]) -> Any:
    return _answer()
