"""The private tables. Analysts read the views of the schema `belvedere` instead."""

from belvedere.schema.tables import catalog, recipes, results, runs, scoring, vision, visits
from belvedere.schema.tables.columns import metadata

__all__ = ["catalog", "metadata", "recipes", "results", "runs", "scoring", "vision", "visits"]
