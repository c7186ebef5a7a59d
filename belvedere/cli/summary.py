"""What a refresh used and what it left out, in words."""

from belvedere.analytics import account
from belvedere.analytics.account_words import fates, placement
from belvedere.analytics.directions import count_of
from belvedere.schema.queries import Connection

SHOWN = 3  # Of the remarks, and of the models; SQL has the rest.


def summarise(db: Connection, site_id: int, changed: bool) -> str:
    run, counts = account.last_run(db, site_id), account.statuses(db, site_id)
    verdict = f"refreshed in {run.seconds:.1f} s" if changed else "up to date"
    lines = [f"{run.name}: {count_of(sum(counts.values()), 'photo')}, {verdict}"]
    lines += [f"{count:>9,}  {fate}" for fate, count in fates(counts).items()]
    remarks, models = account.remarks(db, site_id), account.models(db, site_id)
    for reason, photos, example in remarks[:SHOWN]:
        lines.append(f"{example}{f' and {photos - 1:,} more' if photos > 1 else ''}: {reason}")
    if len(remarks) > SHOWN:
        lines.append('For the other reasons: belvedere sql "SELECT source_ref, reason FROM photos"')
    lines += map(placement, models[:SHOWN])
    if len(models) > SHOWN:
        lines.append(f"Smaller models: {len(models) - SHOWN}.")
    return "\n".join(lines)
