"""Muon for the hidden layers, and AdamW for the rest.

Muon steps along the momentum with all its singular values made about 1. Small networks learn
from far fewer samples that way.
"""

import torch
from torch import Tensor, nn

MUON_RATE, MUON_DECAY, MOMENTUM = 0.0025, 0.04, 0.95
ADAM_RATE, ADAM_DECAY = 7e-4, 0.01
_NEWTON_SCHULZ = 3.4445, -4.775, 2.0315  # a polynomial that pushes singular values toward 1


class Optimizer:
    def __init__(self, network: nn.Module, precision: torch.dtype) -> None:
        self._network, self._precision = network, precision
        self._momenta: dict[Tensor, Tensor] = {}
        others = []
        for name, weights in network.named_parameters():
            if weights.ndim > 1 and name.split(".")[0] not in ("out", "whole_out"):
                self._momenta[weights] = torch.zeros_like(weights)
            else:
                others.append(weights)
        self._adam = torch.optim.AdamW(others, 0, (0.9, 0.98), weight_decay=ADAM_DECAY, fused=True)

    @torch.no_grad()
    def step(self, pace: float) -> None:
        """Use the gradients and clear them. `pace` is the share of the full learning rate."""
        nn.utils.clip_grad_norm_(self._network.parameters(), 1.0, error_if_nonfinite=True)
        for weights, momentum in self._momenta.items():
            assert weights.grad is not None
            ahead = weights.grad.lerp(momentum.lerp_(weights.grad, 1 - MOMENTUM), MOMENTUM)
            direction = _orthogonal(ahead.flatten(1).to(self._precision)).view(weights.shape)
            weights.mul_(1 - pace * MUON_RATE * MUON_DECAY).sub_(direction, alpha=pace * MUON_RATE)
        self._adam.param_groups[0]["lr"] = pace * ADAM_RATE
        self._adam.step()
        self._network.zero_grad()


def _orthogonal(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonal(matrix.T).T.contiguous()
    a, b, c = _NEWTON_SCHULZ
    x = matrix / (matrix.norm() + 1e-9)
    for _ in range(4):
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=b, alpha=c), x, beta=a)
    return x
