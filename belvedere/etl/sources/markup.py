"""HTML from a service, as the text that a browser would show."""

import re
from html.parser import HTMLParser

MAX_LENGTH = 500
_EMPTY_TAGS = {"br", "hr", "img", "link", "meta", "wbr", "input"}
_BREAKS = {"br", "hr", "p", "div", "li", "dd", "dt", "tr", "td", "th"}


def tidy(text: object) -> str | None:
    """One line that a database can hold."""
    words = str("" if text is None else text).replace("\0", "").encode(errors="ignore").decode().split()
    return " ".join(words)[:MAX_LENGTH] or None


def plain_text(html: str) -> str | None:
    reader = _Reader()
    reader.feed(html.replace("<![", "<!"))  # The parser raises on a marked section that it does not know.
    reader.close()
    return tidy("".join(reader.parts))


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.hidden: list[str] = []  # The open element that is not shown, and its namesakes within it.

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        is_hidden = tag in ("script", "style") or re.search(
            r"display:\s*none", dict(attrs).get("style") or ""
        )
        if tag in self.hidden or (is_hidden and not self.hidden and tag not in _EMPTY_TAGS):
            self.hidden.append(tag)
        self.handle_data(" " * (tag in _BREAKS))

    def handle_endtag(self, tag: str) -> None:
        if tag in self.hidden:
            self.hidden.pop()
        self.handle_data(" " * (tag in _BREAKS))

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.parts.append(data)
