"""The cookbook, and queries of one's own, through the read-only login."""

import streamlit as st

from belvedere.analytics.cookbook import recipes
from belvedere.analytics.plain_values import as_text
from belvedere.analytics.query_result import read_result
from belvedere.analytics.reference import public_views
from belvedere.dashboard.data import ask
from belvedere.dashboard.layers import shapes_map
from belvedere.dashboard.screen import draw, notice, site_heading
from belvedere.dashboard.settings import Settings
from belvedere.errors import BelvedereError

ROWS_IN_TABLE, ROWS_ON_MAP = 200, 5000


def show(settings: Settings) -> None:
    site = site_heading("SQL", "Pick a question, or write your own. Nothing here can change the data.")
    recipe = st.selectbox("Question", recipes(), format_func=lambda recipe: recipe.title, width=480)
    key = f"query-{site.site_id}-{recipe.title}"
    query = st.text_area(recipe.about, recipe.for_site(site.name), height="content", key=key)
    buttons = st.container(horizontal=True)
    buttons.button("Run", type="primary", icon=":material/play_arrow:")  # Any click runs the page again.
    try:
        result = read_result(query)
    except BelvedereError as error:
        notice("The query did not run", str(error))
    else:
        icon = ":material/download:"
        buttons.download_button("CSV", result.as_csv, "query.csv", "text/csv", on_click="ignore", icon=icon)
        cells = [[_cell(value) for value in row] for row in result.rows[:ROWS_IN_TABLE]]
        drawn = shapes_map(result.figures(ROWS_ON_MAP))
        draw("sql", result=result, cells=cells, map=drawn, on_map=ROWS_ON_MAP)
    draw("views", views=ask(public_views).values())


def _cell(value: object) -> str:
    """Nine digits place a longitude to 10 cm. The download has them all."""
    return f"{value:.9g}" if isinstance(value, float) else as_text(value)
