"""What a refresh used and what it left out, in words."""

from belvedere.analytics import account
from belvedere.analytics.directions import count_of
from belvedere.schema.queries import Connection

STATUSES = {
    "posed": "placed in 3D",
    "matched": "matched, but not well enough to be placed",
    "unmatched": "matched with no other photo",
    "copy": "counted once with the photo that they copy",
    "featureless": "left out: too little detail to match",
    "too_far": "left out: tagged beyond the radius",
    "unreadable": "left out: unreadable",
    "no_picture": "without a picture, counted as visits",
    "withdrawn": "withdrawn: gone from their source",
}
SHOWN = 3  # Of the remarks, and of the models; SQL has the rest.


def summarise(db: Connection, site_id: int, changed: bool) -> str:
    run, counts = account.last_run(db, site_id), account.statuses(db, site_id)
    verdict = f"refreshed in {run.seconds:.1f} s" if changed else "up to date"
    lines = [f"{run.name}: {count_of(sum(counts.values()), 'photo')}, {verdict}"]
    lines += [f"{counts[status]:>9,}  {words}" for status, words in STATUSES.items() if status in counts]
    remarks, models = account.remarks(db, site_id), account.models(db, site_id)
    for reason, photos, example in remarks[:SHOWN]:
        lines.append(f"{example}{f' and {photos - 1:,} more' if photos > 1 else ''}: {reason}")
    if len(remarks) > SHOWN:
        lines.append('For the other reasons: belvedere sql "SELECT source_ref, reason FROM photos"')
    for photos, accuracy_m, reason in models[:SHOWN]:
        placed = (
            f"is not georeferenced: {reason}" if reason else f"is georeferenced to about {accuracy_m:.0f} m"
        )
        lines.append(f"A 3D model of {count_of(photos, 'photo')} {placed}.")
    if len(models) > SHOWN:
        lines.append(f"Smaller models: {len(models) - SHOWN}.")
    return "\n".join(lines)
