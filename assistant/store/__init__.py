"""What is kept on disk for the user. No picture, sound or text is."""
