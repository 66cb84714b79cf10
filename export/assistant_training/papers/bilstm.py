"""A bidirectional LSTM over the words so far, with attention over the picture's grid."""

import torch
from torch import nn
from torch.nn import functional

from assistant_training.papers.corpus import Batch
from assistant_training.papers.network import Network, evened

WIDTH = 512
DROPOUT = 0.4
LEARNING_RATE = 2e-3


class BiLstm(Network):
    def __init__(self, channels: int, word_count: int) -> None:
        super().__init__()
        self.place = nn.Linear(channels, WIDTH)
        self.gist = nn.Linear(channels, WIDTH)
        self.embed = nn.Embedding(word_count, WIDTH)
        self.lstm = nn.LSTM(WIDTH, WIDTH, bidirectional=True, batch_first=True)
        self.query = nn.Linear(2 * WIDTH, WIDTH)
        self.merge = nn.Linear(3 * WIDTH, WIDTH)
        self.out = nn.Linear(WIDTH, word_count)
        self.drop = nn.Dropout(DROPOUT)
        nn.init.normal_(self.embed.weight, std=0.3)

    def learning_rates(self) -> list[tuple[list[nn.Parameter], float]]:
        return [(list(self.parameters()), LEARNING_RATE)]

    def forward(self, features: torch.Tensor, words: torch.Tensor) -> torch.Tensor:
        places, gist = self._seen(features[None])
        start = gist.expand(2, words.shape[0], WIDTH).contiguous()
        _, (ends, _) = self.lstm(self.embed(words) + gist, (start, start))
        states = torch.cat([ends[0], ends[1]], 1)
        return self._predicted(states, self._attended(self.query(states), places[0]))

    def teach(self, batch: Batch) -> torch.Tensor:
        places, gist = (each[batch.owners] for each in self._seen(batch.features))
        real = batch.is_real
        rows, positions = real.nonzero(as_tuple=True)
        x = self.drop(self.embed(batch.words[real])) + gist[rows]
        states = torch.cat([self._onward(x, gist, real), self._back(x, gist[rows], positions)], 1)
        asked = self.query(states)
        queries = asked.new_zeros(*real.shape, WIDTH).index_put((rows, positions), asked)
        return self._predicted(states, self._attended(queries, places)[real])

    def _seen(self, features: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        gist = self.gist(self.drop(evened(features.mean(1)))).tanh()
        return self.place(evened(features)).relu(), gist

    def _attended(self, queries: torch.Tensor, places: torch.Tensor) -> torch.Tensor:
        return (queries @ places.transpose(-1, -2) / WIDTH**0.5).softmax(-1) @ places

    def _predicted(self, states: torch.Tensor, attended: torch.Tensor) -> torch.Tensor:
        merged = self.merge(self.drop(torch.cat([states, attended], 1))).tanh()
        return self.out(self.drop(merged))

    def _onward(self, x: torch.Tensor, start: torch.Tensor, real: torch.Tensor) -> torch.Tensor:
        """One pass over a caption serves all its prefixes."""
        longest_first = real.sum(1).argsort(descending=True, stable=True)
        index = (real.flatten().cumsum(0) - 1).view(real.shape)[longest_first]
        order = index.T[real[longest_first].T]
        states = self._run("", x, order, real.sum(0).tolist(), start[longest_first])
        return torch.cat(states)[order.argsort()]

    def _back(self, x: torch.Tensor, start: torch.Tensor, positions: torch.Tensor) -> torch.Tensor:
        """Each prefix is read backwards by itself. One pass would show it the word to predict."""
        newest = positions.argsort(descending=True, stable=True)
        counts = [int((positions >= back).sum()) for back in range(int(positions.max()) + 1)]
        order = torch.cat([newest[:count] - back for back, count in enumerate(counts)])
        states = self._run("_reverse", x, order, counts, start[newest])
        ends = [state[going_on:] for state, going_on in zip(states, [*counts[1:], 0], strict=True)]
        return torch.cat(ends[::-1])[newest.argsort()]

    def _run(
        self, side: str, x: torch.Tensor, order: torch.Tensor, rows: list[int], start: torch.Tensor
    ) -> list[torch.Tensor]:
        """One side of `lstm`, on fewer rows at each step. A word is projected only once."""
        into, across, bias, more_bias = (
            getattr(self.lstm, f"{name}_l0{side}")
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state, cell, states = start, start, []
        for inputs in (
            functional.linear(x, into, bias + more_bias).index_select(0, order).split(rows)
        ):
            gates = inputs + functional.linear(state[: len(inputs)], across)
            admit, keep, fresh, show = gates.chunk(4, 1)
            cell = keep.sigmoid() * cell[: len(inputs)] + admit.sigmoid() * fresh.tanh()
            state = show.sigmoid() * cell.tanh()
            states.append(state)
        return states
