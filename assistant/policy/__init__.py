"""When to look, and what is worth saying. Pure: the time is always passed in."""
