"""Train the two papers' small captioners on one's own pictures. Needs the `training` extra."""
