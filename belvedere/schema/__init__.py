"""The database: tables, migrations, the SQL interface and the embedded server."""
