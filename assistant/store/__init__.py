"""What is kept on disk for the user. No picture or sound is, and text only on request."""
