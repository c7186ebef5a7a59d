"""Renders the simulated sample landmark."""
