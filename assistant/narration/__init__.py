"""Findings in, sentences out. Pure: no models, no devices."""
