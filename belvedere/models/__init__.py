"""Vision and learning: arrays in, arrays out, no database."""
