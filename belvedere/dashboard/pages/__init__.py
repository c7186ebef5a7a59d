"""One module a page. Each has `show(settings)`."""
