"""A reconstructed site for tests, made of rows alone."""

from itertools import combinations
from math import atan2, degrees

from belvedere.analytics.canonical import publish_canonical_views
from belvedere.analytics.viewpoints import publish_viewpoints
from tests.factories import add_photo, add_site, insert


class Plaza:
    """Positions are in metres east and north of the site's centre."""

    def __init__(self, db, name="tower", at=(48.0, 2.0)):
        self.db, self.name = db, name
        self.site_id = add_site(db, name, at)
        self.subjects = {}

    def on_earth(self, east, north):
        """A latitude and a longitude."""
        query = "SELECT ST_Y(p), ST_X(p) FROM sites, from_frame(location, %s, %s) p WHERE site_id = %s"
        return tuple(self.db.execute(query, [east, north, self.site_id]).fetchone())

    def ask_for(self, east, north):
        query = "UPDATE sites SET asked_location = from_frame(location, %s, %s) WHERE site_id = %s"
        self.db.execute(query, [east, north, self.site_id])

    def model(self, subject=(0, 0), accuracy_m=2.0, radius=10):
        """With no accuracy, the model is not georeferenced."""
        place = {"subject_x": subject[0], "subject_y": subject[1], "subject_radius": radius}
        reason = None if accuracy_m else "no photo has a tag"
        row = insert(
            self.db, "models", site_id=self.site_id, accuracy_m=accuracy_m, reason=reason, scene=b"", **place
        )
        self.subjects[row.model_id] = subject
        return row.model_id

    def photo(self, by=None, score=3.0, tag=None, status="matched", **values):
        photo_id = add_photo(self.db, self.site_id, by, tag and self.on_earth(*tag), **values)
        insert(self.db, "outcomes", photo_id=photo_id, site_id=self.site_id, status=status)
        insert(self.db, "scores", photo_id=photo_id, site_id=self.site_id, score=score, model_version="test")
        return photo_id

    def posed(self, model_id, x, y, by=None, score=3.0, z=0, yaw=None, in_frame=0.9, **values):
        """It faces the subject, unless `yaw` is given."""
        photo_id = self.photo(by, score, status="posed", **values)
        subject_x, subject_y = self.subjects[model_id]
        yaw = degrees(atan2(subject_x - x, subject_y - y)) % 360 if yaw is None else yaw
        self.db.execute(
            """INSERT INTO poses (photo_id, site_id, model_id, x, y, z, location, yaw_deg, subject_in_frame,
                pitch_deg, roll_deg, focal_35mm, point_count, frame_filled)
            SELECT %(photo)s, site_id, model_id, %(x)s, %(y)s, %(z)s,
                CASE WHEN accuracy_m IS NOT NULL THEN from_frame(location, %(x)s, %(y)s) END,
                %(yaw)s, %(seen)s, 10, 0, 28, 100, 0.5
            FROM models JOIN sites USING (site_id) WHERE model_id = %(model)s""",
            {"photo": photo_id, "model": model_id, "x": x, "y": y, "z": z, "yaw": yaw, "seen": in_frame},
        )
        return photo_id

    def crowd(self, model_id, x, y, names, score=3.0, **values):
        """One photo by each letter of `names`, a few centimetres apart, all of which match."""
        photos = [self.posed(model_id, x + n / 20, y, by, score, **values) for n, by in enumerate(names)]
        self.match(*photos)
        return photos

    def match(self, *photo_ids, inliers=50):
        for a, b in combinations(sorted(photo_ids), 2):
            insert(self.db, "matches", site_id=self.site_id, photo_a=a, photo_b=b, inliers=inliers)

    def publish(self):
        publish_viewpoints(self.db, self.site_id)
        publish_canonical_views(self.db, self.site_id)
        return self.rows("viewpoints", "rank")

    def rows(self, view, order="1"):
        return self.db.execute(
            f"SELECT * FROM belvedere.{view} WHERE site = %s ORDER BY {order}", [self.name]
        ).fetchall()
