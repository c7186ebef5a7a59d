"""The answers: subjects, grids, viewpoints and canonical views."""
