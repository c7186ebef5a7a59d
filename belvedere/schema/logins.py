"""Who may log in: the owner, and a reader who sees only the schema `belvedere` and PostGIS."""

OWNER = "belvedere_owner"
READER = "belvedere_reader"
DATABASE = "belvedere"

# Thirty times what a query across a million photos should take.
STATEMENT_TIMEOUT_S = 30


def reader_statements(database: str, postgis_schema: str) -> list[str]:
    """What makes the reader's login. The names must be quoted already."""
    return [
        f"CREATE ROLE {READER} LOGIN;",
        f"GRANT CONNECT ON DATABASE {database} TO {READER};",
        f"GRANT USAGE ON SCHEMA {postgis_schema} TO {READER};",
        f"ALTER ROLE {READER} SET search_path = belvedere, {postgis_schema};",
        f"ALTER ROLE {READER} SET statement_timeout = '{STATEMENT_TIMEOUT_S}s';",
        f"ALTER ROLE {READER} SET default_transaction_read_only = on;",
    ]
