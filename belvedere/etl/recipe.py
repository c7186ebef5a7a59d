"""How a site is to be reconstructed. A new recipe makes the next refresh start from scratch."""

from dataclasses import dataclass

from belvedere.schema.queries import Connection, queries_beside

QUERIES = queries_beside(__file__)


@dataclass(frozen=True)
class Recipe:
    object_box: bool = False
    import_id: str | None = None
    published: str = ""

    @property
    def name(self) -> str:
        return "box " * self.object_box + (self.import_id or "")

    @property
    def is_new(self) -> bool:
        return self.name != self.published


def read_recipe(db: Connection, site_id: int) -> Recipe:
    return Recipe(*db.execute(QUERIES["read"], {"site_id": site_id}).fetchone() or ())


def set_object_box(db: Connection, site_id: int, on: bool) -> None:
    db.execute(QUERIES["set_object_box"], {"site_id": site_id, "on": on})


def set_import(db: Connection, site_id: int, import_id: str | None) -> None:
    db.execute(QUERIES["set_import"], {"site_id": site_id, "import_id": import_id})


def mark_followed(db: Connection, site_id: int, recipe: Recipe) -> None:
    followed = {"site_id": site_id, "name": recipe.name, "object_box": recipe.object_box}
    db.execute(QUERIES["mark_followed"], followed)
