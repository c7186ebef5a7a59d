"""What readers see of a database's results, without the ids that depend on its history."""

QUERIES = {
    "matches": "SELECT least(a.source_ref, b.source_ref), greatest(a.source_ref, b.source_ref), inliers "
    "FROM matches JOIN photos AS a ON a.photo_id = photo_a JOIN photos AS b ON b.photo_id = photo_b",
    "poses": "SELECT source_ref, x, y, z, yaw_deg, point_count FROM poses JOIN photos USING (photo_id)",
    "scores": "SELECT source_ref, score FROM scores JOIN photos USING (photo_id)",
    "viewpoints": "SELECT rank, score, source_ref FROM viewpoints JOIN photos ON photo_id = best_photo_id",
    "canonical_views": "SELECT rank, pagerank, source_ref FROM canonical_views JOIN photos USING (photo_id)",
}


def published(db):
    return {name: sorted(map(tuple, db.execute(query))) for name, query in QUERIES.items()}
