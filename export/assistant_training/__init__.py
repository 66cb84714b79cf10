"""Measure a bundle and tune its prompt. Needs the `evaluate` or `training` extra."""
