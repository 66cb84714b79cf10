"""SmolVLM's decoder in PyTorch, frozen, for the tokens that follow a picture."""

import torch
from torch.nn import functional

from assistant_export.decoder_graph import rotary_angles
from assistant_export.weights import TEXT, Weights


class LanguageModel:
    """The picture's part of the cache comes ready from the bundle, so no gradient crosses it."""

    def __init__(self, weights: Weights, dtype: torch.dtype) -> None:
        def matrix(*names: str) -> torch.Tensor:
            return torch.from_numpy(weights.stacked(*(f"{n}.weight" for n in names))).to(dtype)

        def vector(name: str) -> torch.Tensor:
            return torch.from_numpy(weights[f"{name}.weight"])

        self._config, self._dtype = weights.text, dtype
        self._angles = torch.from_numpy(rotary_angles(weights))
        self.embeddings = vector(f"{TEXT}.embed_tokens")
        self._head, self._final_norm = matrix("lm_head"), vector(f"{TEXT}.norm")
        layers = (f"{TEXT}.layers.{i}" for i in range(self._config["num_hidden_layers"]))
        self._layers = [
            {
                "attention_norm": vector(f"{layer}.input_layernorm"),
                "qkv": matrix(*(f"{layer}.self_attn.{part}_proj" for part in "qkv")),
                "out": matrix(f"{layer}.self_attn.o_proj"),
                "mlp_norm": vector(f"{layer}.post_attention_layernorm"),
                "gate_up": matrix(f"{layer}.mlp.gate_proj", f"{layer}.mlp.up_proj"),
                "down": matrix(f"{layer}.mlp.down_proj"),
            }
            for layer in layers
        ]

    def hidden_states(
        self,
        x: torch.Tensor,  # [pictures, tokens, width]
        positions: torch.Tensor,  # [pictures, tokens], counted from the end of the cache
        visible: torch.Tensor,  # [pictures, tokens, tokens]
        cache: torch.Tensor,  # [pictures, layers, 2, cache heads, cached tokens, head width]
    ) -> torch.Tensor:
        heads, cache_heads = (self._config[f"num_{n}_heads"] for n in ("attention", "key_value"))
        cached_tokens = cache.shape[4]
        angles = self._angles[positions + cached_tokens][:, None]
        cos, sin = angles.cos(), angles.sin()
        mask = functional.pad(visible, (cached_tokens, 0), value=True)[:, None]

        def rotated(vectors: torch.Tensor) -> torch.Tensor:
            first, second = vectors.chunk(2, -1)
            return torch.cat([first * cos - second * sin, second * cos + first * sin], -1)

        for layer, past in zip(self._layers, cache.unbind(1), strict=True):
            qkv = functional.linear(self._norm(x, layer["attention_norm"]), layer["qkv"]).float()
            qkv = qkv.unflatten(-1, (heads + 2 * cache_heads, -1)).transpose(1, 2)
            query, key, value = qkv.split([heads, cache_heads, cache_heads], 1)
            key = torch.cat([past[:, 0].float(), rotated(key)], 2)
            value = torch.cat([past[:, 1].float(), value], 2)
            mixed = functional.scaled_dot_product_attention(
                rotated(query), key, value, mask, enable_gqa=True
            )
            x = x + functional.linear(
                mixed.transpose(1, 2).flatten(2).to(self._dtype), layer["out"]
            )
            both = functional.linear(self._norm(x, layer["mlp_norm"]), layer["gate_up"])
            gate, up = both.chunk(2, -1)
            x = x + functional.linear(functional.silu(gate) * up, layer["down"])
        return self._norm(x, self._final_norm)

    def logits(self, hidden_states: torch.Tensor) -> torch.Tensor:
        return functional.linear(hidden_states, self._head).float()

    def _norm(self, x: torch.Tensor, scale: torch.Tensor) -> torch.Tensor:
        normed = functional.rms_norm(x, scale.shape, scale, self._config["rms_norm_eps"])
        return normed.to(self._dtype)
