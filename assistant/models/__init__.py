"""Models on disk, and the one place that makes ONNX sessions and sets threads."""
