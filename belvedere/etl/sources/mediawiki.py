"""The API that Wikimedia Commons and Wikidata share."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from belvedere.errors import BelvedereError
from belvedere.etl.sources.base import Busy

if TYPE_CHECKING:
    from belvedere.etl.sources.web import Web

PASSING_ERRORS = ("maxlag", "ratelimited", "readonly", "internal_api_error", "cirrussearch-", "backend-")


def ask(web: "Web", **parameters: Any) -> Any:
    def check(answer: Any) -> None:
        if not answer:
            raise Busy("its answer is empty")
        if error := answer.get("error"):
            cause = f"{error['code']} ({str(error.get('info'))[:200]})"
            if error["code"].startswith(PASSING_ERRORS):
                raise Busy(f"it answers {cause}", is_throttled=True)
            raise BelvedereError(f"{web.service.name} refuses a request: {cause}. Nothing was changed.")

    return web.call({"format": "json", "formatversion": 2, **parameters}, check)


def query(web: "Web", **parameters: Any) -> Iterator[dict[str, Any]]:
    """Each part of a query's result. A list that the service leaves out is empty."""
    onward: dict[str, Any] = {}
    while True:
        answer = ask(web, action="query", maxlag=5, **parameters, **onward)
        yield defaultdict(list, answer.get("query", {}))
        before, onward = onward, answer.get("continue", {})
        if not onward.keys() - {"continue", "iistart"}:  # That one leads to a file's older revisions.
            return
        if onward == before:
            raise BelvedereError(f"{web.service.name} sends the same page again and again. Try again later.")
