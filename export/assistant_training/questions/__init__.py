"""Teach the question gate: model-labelled questions, one file an intent, and the training."""
