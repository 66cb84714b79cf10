"""What is worth saying, and when. Pure: events and the time come in, and effects go out."""
