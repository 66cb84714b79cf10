"""Pictures and frames in, as upright RGB arrays."""
