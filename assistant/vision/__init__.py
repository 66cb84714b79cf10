"""Arrays in, frozen findings out."""
