"""Run the language model, with its attention cache updated in place."""

import numpy as np
from onnxruntime import IOBinding

from assistant.models.bundle import DECODER, EMBEDDINGS, Bundle, SmolManifest
from assistant.models.sessions import Hardware, open_session


class Decoder:
    """Holds one text at a time, in up to `beams` variants. Not for two threads at once."""

    def __init__(
        self, bundle: Bundle[SmolManifest], hardware: Hardware, beams: int, capacity_tokens: int
    ) -> None:
        shape = bundle.manifest.decoder
        self._session = open_session(bundle.folder / DECODER, hardware)
        # Mapped, so only the rows in use take memory.
        self._embedding_bits = np.load(bundle.folder / EMBEDDINGS, mmap_mode="r")
        self.cache = np.zeros(
            (shape.layers, 2, beams, shape.cache_heads, capacity_tokens, shape.head_width),
            np.float32,
        )
        self._bindings = {rows: self._bind_cache(rows) for rows in range(1, beams + 1)}
        self.length = self._shared_length = 0

    def embed(self, tokens: list[int]) -> np.ndarray:
        """[tokens, width]. A bfloat16 is the top half of a float32."""
        return (self._embedding_bits[tokens].astype(np.uint32) << 16).view(np.float32)

    def prefill(self, picture: np.ndarray, memory: np.ndarray, after: np.ndarray) -> np.ndarray:
        """Start a new text: embeddings, ready-made cache entries, then more embeddings.

        Returns logits, [1, vocabulary].
        """
        self.length = 0
        if memory_tokens := memory.shape[3]:
            self._run(picture[None])
            self.cache[:, :, 0, :, self.length : self.length + memory_tokens] = memory
            self.length += memory_tokens
        else:
            after = np.concatenate([picture, after])
        logits = self._run(after[None])
        self._shared_length = shared = self.length
        self.cache[:, :, 1:, :, :shared] = self.cache[:, :, :1, :, :shared]
        return logits

    def continue_from(self, kept_tokens: int, embeddings: np.ndarray) -> np.ndarray:
        """Keep the start of the first beam's text, and go on with these instead of the rest."""
        self.length = kept_tokens
        return self._run(embeddings[None])

    def step(self, tokens: list[int], parents: list[int]) -> np.ndarray:
        """Row i becomes row `parents[i]` followed by `tokens[i]`. Returns [rows, vocabulary]."""
        if parents != list(range(len(parents))):
            own = self.cache[..., self._shared_length : self.length, :]
            own[:, :, : len(parents)] = own[:, :, parents]
        return self._run(self.embed(tokens)[:, None])

    def _run(self, embeddings: np.ndarray) -> np.ndarray:
        rows, tokens, _ = embeddings.shape
        self.length += tokens
        binding = self._bindings[rows]
        inputs = {  # named, since the binding does not keep them alive
            "embeddings": np.ascontiguousarray(embeddings),
            "last_positions": np.full(rows, self.length - 1, np.int32),
            "length": np.array(self.length, np.int32),
        }
        for name, array in inputs.items():
            binding.bind_cpu_input(name, array)
        self._session.run_with_iobinding(binding)
        return binding.get_outputs_as_ortvaluevector()[0].numpy()[:, 0].copy()

    def _bind_cache(self, rows: int) -> IOBinding:
        binding = self._session.io_binding()
        binding.bind_output("logits")
        for layer, pair in enumerate(self.cache):
            for part, block in zip("kv", pair[:, :rows], strict=True):
                memory = "cpu", 0, np.float32, block.shape, block.ctypes.data
                binding.bind_input(f"past_{part}{layer}", *memory)
                binding.bind_output(f"present_{part}{layer}", *memory)
        return binding
