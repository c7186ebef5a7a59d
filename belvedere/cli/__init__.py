"""The command line: parse, call, print. Commands import their work lazily, so that help is instant."""
