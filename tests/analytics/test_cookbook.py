from belvedere.analytics.cookbook import recipes
from belvedere.analytics.reference import public_functions, public_views
from belvedere.analytics.visitors import publish_visits
from belvedere.schema.database import connect_reader
from belvedere.schema.user_sql import run_query
from docs.write_sql_page import PAGE, page
from tests.analytics.plaza import Plaza


def test_every_recipe_gives_the_reader_rows_of_its_site(db):
    name = "St Mary's \\ 100%"
    for plaza in (Plaza(db, name), Plaza(db, "other", (10, 10))):
        db.execute("UPDATE sites SET time_zone = 'Europe/Paris'")
        model, when = plaza.model(), {"taken_at": "2020-01-05 17:00", "tag": (0, -80)}
        crowd = plaza.crowd(model, 0, -80, "abcdefgh", **when)
        plaza.match(crowd[0], plaza.posed(model, 80, 0, "z", 4.0, **when))
        plaza.publish()
        publish_visits(db, plaza.site_id)
    assert len(recipes()) >= 12
    with connect_reader() as reader:
        for recipe in recipes():
            _, rows = run_query(reader, recipe.for_site(name))
            assert {row[0] for row in rows} == {name}, recipe.title


def test_the_reader_can_run_each_functions_example(db):
    examples = [function.comment.partition(" Example: ")[2] for function in public_functions(db)]
    with connect_reader() as reader:
        assert all(run_query(reader, example)[0] for example in examples if example) and any(examples)


def test_every_public_view_column_and_function_has_a_comment(db):
    views = public_views(db).values()
    comments = {thing.name: thing.comment for thing in [*views, *public_functions(db)]}
    comments |= {f"{view.name}.{column.name}": column.comment for view in views for column in view.columns}
    assert comments and [name for name, comment in comments.items() if not comment] == []


def test_the_sql_page_is_current(db):
    assert PAGE.read_text(encoding="utf-8") == page(db), "Run: python -m docs.write_sql_page"
