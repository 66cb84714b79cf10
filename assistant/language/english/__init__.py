"""English. `sentences.py` words the findings, and `pronounce.py` respells print for a voice."""
