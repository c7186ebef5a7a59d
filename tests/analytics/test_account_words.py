import re
from types import SimpleNamespace

from belvedere.analytics.account_words import FATES, placement


def test_every_status_that_a_photo_can_have_is_worded(db):
    checks = db.execute(
        """SELECT pg_get_constraintdef(oid) FROM pg_constraint
        WHERE conname = 'known_status' OR pg_get_constraintdef(oid) LIKE '%excluded = ANY%'"""
    )
    statuses = {status for (check,) in checks for status in re.findall(r"'(\w+)'::text", check)}
    assert set(FATES) == statuses | {"pending"}


def test_a_models_accuracy_is_rounded_up_like_a_viewpoints():
    assert placement(SimpleNamespace(photos=9, accuracy_m=2.2, reason=None)).endswith("about 3 m.")
