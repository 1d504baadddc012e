"""Recurrent forecasters. They see only the window before a score, and are scaled by the training scores alone."""

from collections.abc import Callable
from copy import deepcopy

import numpy as np
import torch
from torch import Tensor, nn

from kg.scoring.ahp import Floats
from kg.scoring.forecast import Forecaster

_WIDTH = 16
_DROPOUT = 0.2
_EPOCHS, _PATIENCE = 150, 20


class Stack(nn.Module):
    """RNN, dropout, LSTM, dropout, BiLSTM, BiRNN; the last two meet in a non-linear layer before the output."""

    def __init__(self) -> None:
        super().__init__()
        self.rnn = nn.RNN(1, _WIDTH)
        self.lstm = nn.LSTM(_WIDTH, _WIDTH)
        self.bilstm = nn.LSTM(_WIDTH, _WIDTH, bidirectional=True)
        self.birnn = nn.RNN(2 * _WIDTH, _WIDTH, bidirectional=True)
        self.dropout = nn.Dropout(_DROPOUT)
        self.dense = nn.Sequential(nn.Linear(4 * _WIDTH, _WIDTH), nn.Tanh(), nn.Linear(_WIDTH, 1))

    def forward(self, windows: Tensor) -> Tensor:
        steps = self.dropout(self.lstm(self.dropout(self.rnn(windows)[0]))[0])
        steps, (from_bilstm, _) = self.bilstm(steps)
        score: Tensor = self.dense(torch.cat([*from_bilstm, *self.birnn(steps)[1]], dim=1))
        return score


class Plain(nn.Module):
    def __init__(self, layer: nn.RNNBase) -> None:
        super().__init__()
        self.layer = layer
        self.dense = nn.Linear(_WIDTH * (1 + layer.bidirectional), 1)

    def forward(self, windows: Tensor) -> Tensor:
        last = self.layer(windows)[1]
        score: Tensor = self.dense(torch.cat([*(last[0] if isinstance(last, tuple) else last)], dim=1))
        return score


NETWORKS: dict[str, Callable[[], nn.Module]] = {
    "BiRNN-BiLSTM": Stack,
    "RNN": lambda: Plain(nn.RNN(1, _WIDTH)),
    "LSTM": lambda: Plain(nn.LSTM(1, _WIDTH)),
    "BiGRU": lambda: Plain(nn.GRU(1, _WIDTH, bidirectional=True)),
}


def fit_recurrent(name: str, seed: int, past: Floats, scores: Floats) -> Forecaster:
    """Full-batch Adam, stopped early on the newest fifth of the training windows."""
    spread = (scores - past.mean(axis=1)).std() or 1.0

    def scaled(values: Floats, windows: Floats) -> Tensor:
        """About each window's mean, so that projects at any level share what is learnt. Time comes first."""
        return torch.tensor(((values.T - windows.mean(axis=1)) / spread)[..., None], dtype=torch.float32)

    cut = len(scores) * 4 // 5
    x, y = scaled(past[:cut], past[:cut]), scaled(scores[:cut], past[:cut])
    held_x, held_y = scaled(past[cut:], past[cut:]), scaled(scores[cut:], past[cut:])
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        network = NETWORKS[name]()
        optimiser = torch.optim.Adam(network.parameters(), lr=0.01)
        best, least, best_epoch = network, float("inf"), 0
        for epoch in range(_EPOCHS):
            optimiser.zero_grad()
            nn.functional.mse_loss(network.train()(x), y).backward()
            optimiser.step()
            with torch.no_grad():
                held = nn.functional.mse_loss(network.eval()(held_x), held_y).item()
            if held < least:
                best, least, best_epoch = deepcopy(network), held, epoch
            elif epoch - best_epoch == _PATIENCE:
                break

    def predict(windows: Floats) -> Floats:
        with torch.no_grad():
            return np.asarray(best(scaled(windows, windows))[:, 0].double().numpy() * spread + windows.mean(axis=1))

    return predict
