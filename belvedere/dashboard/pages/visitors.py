"""How many people come, where to, and when."""

import calendar

from belvedere.analytics.visit_series import visit_series, visit_totals, visited_hexagons
from belvedere.dashboard.data import ask, ground_on_earth, one_moment
from belvedere.dashboard.layers import heat_map
from belvedere.dashboard.screen import draw, site_heading
from belvedere.dashboard.settings import Settings
from belvedere.dashboard.stand_in import explain_absence

SITES_COMPARED = 12


@one_moment()
def show(settings: Settings) -> None:
    site = site_heading("Visitors", "A visit is one photographer on one day, however many photos they took.")
    visited = [total for total in ask(visit_totals).values() if total.photo_user_days]
    series = ask(visit_series, site.name)
    total = next((total for total in visited if total.site == site.name), None)
    if total is None:
        cause = "A visit needs a photo with a date, and this site has none. Its other pages need no dates."
        explain_absence(settings, site, "No visits to count here", cause)
    hexagons = ask(visited_hexagons, site.name, withheld_too=not settings.is_shared)
    draw(
        "visitors",
        total=total,
        map=heat_map(ground_on_earth(site), hexagons),
        series=series,
        weekdays={calendar.day_abbr[day - 1]: visits for day, visits in series.weekdays.items()},
        compared=[other for i, other in enumerate(visited) if i < SITES_COMPARED or other is total],
    )
