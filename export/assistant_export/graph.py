"""Write an ONNX graph node by node, with its weights streamed to a file beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

CONTRIB = "com.microsoft"
INLINE_BYTES = 1024
ALIGN_BYTES = 4096
BLOCKS = (256, 128, 64)  # weights that share one scale; the larger, the faster
MOST_PADDING = 0.07

Input = str | np.ndarray


class Graph:
    def __init__(self, path: Path, *, int8: bool) -> None:
        self._path = path
        self._weights_path = path.with_suffix(".weights")
        self._int8 = int8
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []
        self._outputs: list[onnx.ValueInfoProto] = []

    def input(self, name: str, dtype: type, shape: Sequence[int | str]) -> str:
        self._inputs.append(_value_info(name, dtype, shape))
        return name

    def output(self, name: str, shape: Sequence[int | str]) -> str:
        self._outputs.append(_value_info(name, np.float32, shape))
        return name

    def constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._constants)}"
        if array.nbytes <= INLINE_BYTES:
            self._constants.append(numpy_helper.from_array(array, name))
            return name
        with self._weights_path.open("ab") as file:
            file.write(bytes(-file.tell() % ALIGN_BYTES))
            place = {"location": self._weights_path.name, "offset": file.tell()}
            place["length"] = file.write(array.tobytes())
        tensor = TensorProto(
            name=name,
            dims=array.shape,
            data_type=helper.np_dtype_to_tensor_dtype(array.dtype),
            data_location=TensorProto.EXTERNAL,
        )
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        self._constants.append(tensor)
        return name

    def node(
        self, op: str, inputs: Sequence[Input], outputs: Sequence[str | None], **attributes: Any
    ) -> list[str]:
        """An output given as None is named for you; one given as "" is left out."""
        names = [
            f"{op}{len(self._nodes)}_{index}" if name is None else name
            for index, name in enumerate(outputs)
        ]
        sources = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        self._nodes.append(helper.make_node(op, sources, names, **attributes))
        return names

    def op(self, op: str, *inputs: Input, output: str | None = None, **attributes: Any) -> str:
        return self.node(op, inputs, [output], **attributes)[0]

    def linear_per_channel(
        self, x: str, weight: np.ndarray, bias: np.ndarray | None = None, output: str | None = None
    ) -> str:
        """One scale for all of `x`, one a row of `weight`. The fastest kernel for many tokens."""
        if not self._int8:
            product = self.op("MatMul", x, weight.T)
            return self.op("Sum", product, *[bias] if bias is not None else [], output=output)
        codes, scales = _quantize(weight)
        return self.op(
            "DynamicQuantizeMatMul", x, codes.T, scales, "", "" if bias is None else bias,
            output=output, domain=CONTRIB,
        )  # fmt: skip

    def linear_per_block(
        self, x: str, weight: np.ndarray, output: str | None = None, *, rounds_x: bool = True
    ) -> str:
        """A scale for each block of `x` and `weight`, which a language model's outliers need."""
        if not self._int8:
            return self.op("MatMul", x, weight.T, output=output)
        rows, columns = weight.shape
        block = next((b for b in BLOCKS if -columns % b <= MOST_PADDING * columns), BLOCKS[-1])
        padded = np.pad(weight, ((0, 0), (0, -columns % block)))
        codes, scales = _quantize(padded.reshape(rows, -1, block))
        unsigned = codes.view(np.uint8) ^ 0x80  # the kernel's zero is 128
        return self.op(
            "MatMulNBits", x, unsigned, scales, output=output, domain=CONTRIB,
            K=columns, N=rows, bits=8, block_size=block, accuracy_level=4 if rounds_x else 1,
        )  # fmt: skip

    def rows(self, table: np.ndarray, indices: str) -> str:
        """Look up embeddings. Each row has a scale of its own."""
        if not self._int8:
            return self.op("Gather", table, indices)
        codes, scales = _quantize(table)
        found = self.op("Cast", self.op("Gather", codes, indices), to=TensorProto.FLOAT)
        return self.op("Mul", found, self.op("Gather", scales[:, None], indices))

    def save(self) -> None:
        graph = helper.make_graph(
            self._nodes, self._path.stem, self._inputs, self._outputs, self._constants
        )
        opsets = [helper.make_opsetid("", 21), helper.make_opsetid(CONTRIB, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
        self._path.write_bytes(model.SerializeToString())


def _quantize(weight: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Symmetric int8 along the last axis."""
    scales = np.maximum(np.abs(weight).max(axis=-1), np.float32(1e-12)) / 127
    return np.rint(weight / scales[..., None]).astype(np.int8), scales


def _value_info(name: str, dtype: type, shape: Sequence[int | str]) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(
        name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape
    )
