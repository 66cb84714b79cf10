"""Findings to words, and typed words to meaning. Each language is one folder."""
