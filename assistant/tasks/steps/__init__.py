"""Steps that tasks are made of."""
