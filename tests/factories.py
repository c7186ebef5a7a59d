"""Rows for tests, with as little said as possible."""

import hashlib
import io
import uuid

from PIL import Image
from psycopg import sql


def insert(db, table, **values):
    """Insert a row, and return it whole."""
    statement = sql.SQL("INSERT INTO {} ({}) VALUES ({}) RETURNING *").format(
        sql.Identifier(table),
        sql.SQL(", ").join(map(sql.Identifier, values)),
        sql.SQL(", ").join(sql.Placeholder() * len(values)),
    )
    return db.execute(statement, list(values.values())).fetchone()


def point(latitude, longitude):
    return f"SRID=4326;POINT({longitude} {latitude})"


def add_site(db, name="tower", at=(48.0, 2.0), **values):
    """The id of a new site with one source. `at` is a latitude and a longitude, or None."""
    site_id = insert(db, "sites", **{"name": name, "location": at and point(*at), **values}).site_id
    insert(db, "sources", site_id=site_id, kind="folder", address=f"/photos/{name}")
    return site_id


def add_picture(db, **values):
    """The id of a new, plain grey picture with a content hash of its own."""
    jpeg = io.BytesIO()
    Image.new("RGB", (32, 24), "grey").save(jpeg, "JPEG")
    (count,) = db.execute("SELECT coalesce(max(picture_id), 0) FROM pictures").fetchone()
    picture = {"width": 32, "height": 24, "working_copy": jpeg.getvalue(), "thumbnail": jpeg.getvalue()}
    picture["content_hash"] = hashlib.sha256(str(count).encode()).digest()
    return insert(db, "pictures", **{**picture, **values}).picture_id


def add_photographer(db, name):
    """The id of the photographer of this name, who is added if new."""
    known = db.execute("SELECT * FROM photographers WHERE account = %s", [name]).fetchone()
    return (known or insert(db, "photographers", source="test", account=name, name=name)).photographer_id


def add_photo(db, site_id, photographer=None, tag=None, taken_at=None, picture=True, **values):
    """The id of a new photo. `tag` is a latitude and a longitude; other keywords are columns of `photos`."""
    source = db.execute("SELECT min(source_id) FROM sources WHERE site_id = %s", [site_id]).fetchone()
    photo = {
        "site_id": site_id,
        "source_id": source[0],
        "source_ref": f"{uuid.uuid4().hex}.jpg",
        "photographer_id": photographer and add_photographer(db, photographer),
        "tagged_location": tag and point(*tag),
        "taken_at": taken_at,
    }
    if not picture:
        photo["excluded"] = "no_picture"
    elif "picture_id" not in values:
        photo["picture_id"] = add_picture(db)
    return insert(db, "photos", **{**photo, **values}).photo_id
