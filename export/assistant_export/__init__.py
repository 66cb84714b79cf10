"""Turn a SmolVLM checkpoint into a bundle of fused ONNX graphs, without PyTorch."""
