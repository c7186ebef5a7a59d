"""How each site stands, and what to do about it."""

import shlex
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from belvedere.schema.queries import Connection, queries_beside

SQL = queries_beside(__file__)

# One night may be missed by a laptop that was asleep; two mean that nothing is scheduled.
STALE_AFTER = timedelta(days=2)


@dataclass(frozen=True)
class SiteStatus:
    site: str
    state: str
    refreshed_at: datetime | None
    photos: int
    posed: int
    pending: int
    left_out: int
    viewpoints: int
    last_error: str | None
    remedy: str | None


def site_statuses(db: Connection) -> list[SiteStatus]:
    statuses = []
    for site in db.execute(SQL["sites"]):
        state, remedy = _diagnose(site)
        counts = site.photos, site.posed, site.pending, site.left_out, site.viewpoints
        statuses.append(SiteStatus(site.name, state, site.refreshed_at, *counts, site.error, remedy))
    return statuses


def _diagnose(site: Any) -> tuple[str, str | None]:
    refresh = f"belvedere refresh {shlex.quote(site.name)}"
    if site.is_refreshing:
        return "refreshing", None
    if site.last_status == "failed":
        return "failed", f"Mend the cause of the error, then run: {refresh}"
    if site.last_status in ("running", "interrupted"):  # A killed refresh cannot record its own end.
        return "interrupted", f"Finished work is kept. To resume, run: {refresh}"
    if site.refreshed_at is None:
        return "new", f"Run: {refresh}"
    if site.pending or site.has_changed:
        return "behind", f"Run: {refresh}"
    if site.age > STALE_AFTER:
        return "stale", f"Run: {refresh}. To have it run each night: belvedere schedule"
    return "fresh", None
