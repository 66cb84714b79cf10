"""Sentences in, sound out: voices, playback, and the queue between them."""
