"""A crowd's photos of a landmark as a PostGIS database of viewpoints."""
