"""PyTorch to ONNX, and the check that both compute the same."""

import logging
import warnings
from pathlib import Path

import numpy as np
import torch

from assistant.errors import ModelError

TOLERANCE = 1e-3  # as a share of the largest value


def write_graph(
    module: torch.nn.Module,
    example: dict[str, torch.Tensor],
    graph: Path,
    varying: dict[str, tuple[str, ...]] | None = None,
) -> None:
    """`varying` names the axes of the inputs whose size changes from run to run."""
    shapes = {name: dict(enumerate(varying.get(name, ()))) for name in example} if varying else None
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        program = torch.onnx.export(
            module,
            tuple(example.values()),
            input_names=list(example),
            dynamic_shapes=shapes,
            verbose=False,
        )
    for node in program.model.graph.all_nodes():
        node.metadata_props.clear()  # stack traces, with this machine's paths
    program.save(graph, external_data=False)


def require_agreement(found: np.ndarray, expected: np.ndarray, part: str) -> None:
    limit = TOLERANCE * np.abs(expected).max()
    if found.shape != expected.shape or not np.abs(found - expected).max() <= limit:
        raise ModelError(
            f"The exported {part} does not agree with PyTorch, so no model was written. "
            "Upgrade torch and onnxruntime, then run the same command again."
        )
