"""The HTTP API and the phone's page."""
