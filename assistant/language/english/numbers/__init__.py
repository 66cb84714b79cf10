"""Printed numbers as words: each is found once, with all that belongs to it, and worded once."""
