"""Run the language model on a tree of tokens, with its attention cache updated in place."""

from collections.abc import Sequence

import numpy as np

from assistant.models.bundle import DECODER, EMBEDDINGS, Bundle, SmolManifest
from assistant.models.migration import decoder_graph
from assistant.models.sessions import Hardware, open_session

ROOT = -1
HIDDEN = -1e9


class Decoder:
    """Each cache entry sees only its ancestors, so rival texts share a run. For one thread."""

    def __init__(self, bundle: Bundle[SmolManifest], hardware: Hardware, capacity: int) -> None:
        shape = bundle.manifest.decoder
        self._session = open_session(bundle.folder / DECODER, hardware, decoder_graph(bundle))
        # Mapped, so only the rows in use take memory.
        self._embedding_bits = np.load(bundle.folder / EMBEDDINGS, mmap_mode="r")
        self.cache = np.zeros(
            (shape.layers, 2, shape.cache_heads, capacity, shape.head_width), np.float32
        )
        self._bias = np.full((capacity + 1, capacity), HIDDEN, np.float32)  # the last row is ROOT's
        self._positions = np.full(capacity + 1, -1, np.int64)
        self.length = 0  # lower it to forget the newest entries
        self._binding = self._session.io_binding()
        self._binding.bind_output("logits")
        for layer, pair in enumerate(self.cache):
            for part, block in zip("kv", pair[:, None], strict=True):
                memory = "cpu", 0, np.float32, block.shape, block.ctypes.data
                self._binding.bind_input(f"past_{part}{layer}", *memory)
                self._binding.bind_output(f"present_{part}{layer}", *memory)

    def embed(self, tokens: Sequence[int]) -> np.ndarray:
        """[tokens, width]. A bfloat16 is the top half of a float32."""
        return (self._embedding_bits[list(tokens)].astype(np.uint32) << 16).view(np.float32)

    def link(self, entries: Sequence[int], parent: int) -> int:
        """Make these entries a chain that follows `parent`. Returns its end."""
        for entry in entries:
            self._bias[entry] = self._bias[parent]
            self._bias[entry, entry] = 0
            self._positions[entry] = self._positions[parent] + 1
            parent = entry
        return parent

    def store(self, keys_and_values: np.ndarray) -> range:
        """Add ready-made entries, shaped like the cache."""
        entries = range(self.length, self.length + keys_and_values.shape[3])
        self.cache[:, :, :, entries.start : entries.stop] = keys_and_values
        self.length = entries.stop
        return entries

    def run(self, embeddings: np.ndarray, wanted: int) -> np.ndarray:
        """Add entries that are linked already. Returns the last few's logits, [wanted, words]."""
        new = slice(self.length, self.length + len(embeddings))
        inputs = {  # named, since the binding does not keep them alive
            "embeddings": np.ascontiguousarray(embeddings[None]),
            "last_positions": np.array([new.stop - 1], np.int32),
            "length": np.array(new.stop, np.int32),
            "positions": self._positions[None, new],
            "attention_bias": np.ascontiguousarray(self._bias[None, None, new, : new.stop]),
            "wanted": np.arange(len(embeddings) - wanted, len(embeddings), dtype=np.int64),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        self._binding.bind_output("logits")  # anew, as its shape changes
        self._session.run_with_iobinding(self._binding)
        self.length = new.stop
        return self._binding.get_outputs_as_ortvaluevector()[0].numpy()[0].copy()

    def continue_from(self, kept: int, embeddings: np.ndarray) -> np.ndarray:
        """Keep the first entries, a plain chain, and go on with these. Returns the next logits."""
        self.length = kept
        self.link(range(kept, kept + len(embeddings)), kept - 1)
        return self.run(embeddings, 1)[0]
