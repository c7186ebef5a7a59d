"""Publishing a site's subjects, its landmark's shots and the viewpoints among them."""

from collections import Counter

from belvedere.analytics.shots import publish_shots
from belvedere.analytics.subjects import publish_subjects
from belvedere.schema.queries import Connection, copy_rows, queries_beside

SQL = queries_beside(__file__)


def publish_viewpoints(db: Connection, site_id: int) -> int:
    """Replace a site's viewpoints from its poses, matches and scores, and return their number."""
    site = {"site_id": site_id}
    with db.transaction():
        db.execute(SQL["lock"], site)
        publish_shots(db, site_id, publish_subjects(db, site_id))
        picks = db.execute(SQL["pick"], site).fetchall()
        before = dict(db.execute(SQL["members"], site).fetchall())
        db.execute(SQL["clear"], site)
        members = []
        for pick, old_id in zip(picks, inherit_ids([pick.members for pick in picks], before), strict=True):
            row = {**site, **pick._asdict(), "viewpoint_id": old_id}
            (viewpoint_id,) = db.execute(SQL["add"], row).fetchall()[0]
            members += [(viewpoint_id, photo_id, rank) for rank, photo_id in enumerate(pick.members, 1)]
        copy_rows(db, "viewpoint_photos", ["viewpoint_id", "photo_id", "rank"], members)
    return len(picks)


def inherit_ids(groups: list[list[int]], before: dict[int, int]) -> list[int | None]:
    """For each group of photos, the id of the old viewpoint that it continues, if any.

    `before` gives each photo's old viewpoint. Going by shared photos, the most first, holds even when the
    model was rebuilt in another frame.
    """
    shared = Counter(
        (n, before[photo]) for n, group in enumerate(groups) for photo in group if photo in before
    )
    ids: list[int | None] = [None] * len(groups)
    for (n, old_id), _ in shared.most_common():
        if ids[n] is None and old_id not in ids:
            ids[n] = old_id
    return ids
