"""What runs the tasks: on this machine, or on a paired server."""
