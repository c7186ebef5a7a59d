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
    with st.form("query", border=False):
        key = f"query-{site.site_id}-{recipe.title}"
        query = st.text_area(recipe.about, recipe.for_site(site.name), height="content", key=key)
        st.form_submit_button("Run", type="primary", icon=":material/play_arrow:")
    try:
        result = read_result(query)
    except BelvedereError as error:
        notice("The query did not run", str(error))
    else:
        cells = [[as_text(value) for value in row] for row in result.rows[:ROWS_IN_TABLE]]
        draw(
            "sql", result=result, cells=cells, map=shapes_map(result.figures(ROWS_ON_MAP)), on_map=ROWS_ON_MAP
        )
        st.download_button(
            "CSV", result.as_csv, "query.csv", "text/csv", on_click="ignore", icon=":material/download:"
        )
    draw("views", views=ask(public_views).values())
