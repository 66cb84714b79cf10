"""Train the pointer, which picks the print that answers a question."""
