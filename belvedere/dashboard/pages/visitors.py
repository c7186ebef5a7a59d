"""How many people come, where to, and when."""

import calendar

from belvedere.analytics.visit_series import visit_series, visit_totals, visited_hexagons
from belvedere.dashboard.data import ask, one_moment
from belvedere.dashboard.layers import heat_map
from belvedere.dashboard.screen import draw, site_heading
from belvedere.dashboard.settings import Settings

SITES_COMPARED = 12


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("Visitors", "A visit is one photographer on one day, however many photos they took.")
    totals, series = ask(visit_totals), ask(visit_series, site.name)
    visited = [total for total in totals.values() if total.photo_user_days]
    draw(
        "visitors",
        total=totals.get(site.name),
        map=heat_map(site, ask(visited_hexagons, site.name, withheld_too=not settings.is_shared)),
        series=series,
        weekdays={calendar.day_abbr[day - 1]: visits for day, visits in series.weekdays.items()},
        compared=[total for i, total in enumerate(visited) if i < SITES_COMPARED or total.site == site.name],
    )
