"""A frozen text encoder with a LoRA, and the loop that trains it."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import nn
from transformers import AutoModel

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# Without the instructions for it, bfloat16 is several times slower.
IS_HALVED = DEVICE == "cuda" or torch.cpu.get_capabilities().get("avx512_bf16", False)
PRECISION = torch.bfloat16 if IS_HALVED else torch.float32


class LowRank(nn.Module):
    def __init__(self, frozen: nn.Linear, rank: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Parameter(torch.randn(rank, frozen.in_features) / frozen.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(frozen.out_features, rank))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        flat = x.flatten(0, -2).to(PRECISION)
        return torch.addmm(self.frozen(flat), flat @ self.down.T, self.up.T).view(*x.shape[:-1], -1)


class AdaptedEncoder(nn.Module):
    """Its head classifies the mean of the tokens."""

    def __init__(
        self, folder: Path, rank: int, labels: Sequence[str], plain_layers: int = 0
    ) -> None:
        super().__init__()
        self._labels = labels
        self.bert = AutoModel.from_pretrained(
            folder,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0,
            hidden_dropout_prob=0,
            attn_implementation="eager",
        ).requires_grad_(False)
        for name, module in list(self.bert.named_modules()):
            if isinstance(module, nn.Linear) and int(name.split(".")[2]) >= plain_layers:
                self.bert.set_submodule(name, LowRank(module.to(PRECISION), rank))
        self.head = nn.Linear(self.bert.config.hidden_size, len(labels))

    def encoded(self, texts: list[list[int]]) -> tuple[torch.Tensor, torch.Tensor]:
        """The states, [texts, tokens, width], and their means."""
        padding, longest = self.bert.config.pad_token_id, max(map(len, texts))
        tokens = torch.tensor([t + [padding] * (longest - len(t)) for t in texts], device=DEVICE)
        mask = tokens != padding
        with torch.autocast(DEVICE, torch.bfloat16, IS_HALVED):
            states = self.bert(tokens, mask).last_hidden_state.float()
        return states, (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)

    def fit[B](
        self, batches: Iterable[B], loss_of: Callable[[B], torch.Tensor], steps: int, rate: float
    ) -> None:
        learnt = [tensor for tensor in self.parameters() if tensor.requires_grad]
        optimiser = torch.optim.AdamW(learnt, rate, weight_decay=0.05)
        schedule = torch.optim.lr_scheduler.LambdaLR(
            optimiser, lambda step: min((step + 1) / 30, 1 - step / steps)
        )
        self.train()
        for step, batch in zip(range(steps), batches, strict=False):
            optimiser.zero_grad()
            (loss := loss_of(batch)).backward()
            nn.utils.clip_grad_norm_(learnt, 1.0)
            optimiser.step()
            schedule.step()
            if step % 100 == 0:
                print(f"step {step}: loss {loss.item():.2f}", flush=True)
        self.eval()

    def load(self, path: Path) -> None:
        own = self.state_dict()
        for name, tensor in load_file(path).items():
            own[name if name in own else f"bert.{name}"].copy_(tensor)

    def save(self, path: Path) -> None:
        tensors = {
            name.removeprefix("bert."): tensor.detach().half().cpu()
            for name, tensor in self.named_parameters()
            if tensor.requires_grad
        }
        save_file(tensors, path, {"labels": json.dumps(self._labels)})
