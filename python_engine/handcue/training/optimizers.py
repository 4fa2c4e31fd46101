"""The optimizers and learning-rate schedules of the two recipes."""

import torch
from torch import nn

from handcue.training.presets import Recipe


def optimizers_for(network: nn.Module, recipe: Recipe) -> list[torch.optim.Optimizer]:
    if not recipe.tuned:
        return [torch.optim.Adam(network.parameters(), fused=True)]
    named = dict(network.named_parameters())
    inner = {name: weight for name, weight in named.items() if weight.ndim == 2 and ".head." not in name}
    rest = [weight for name, weight in named.items() if name not in inner]
    return [Muon(list(inner.values())), torch.optim.AdamW(rest, weight_decay=0.01)]


def learning_rate(recipe: Recipe, epochs_done: float) -> float:
    if not recipe.tuned:
        return recipe.learning_rate * 0.9 ** int(epochs_done)
    progress = epochs_done / recipe.epochs
    return recipe.learning_rate * min(1.0, 0.05 + progress / 0.02, (1 - progress) / 0.7)


class Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised by Newton-Schulz steps. torch's own uses bfloat16, which most CPUs emulate."""

    def __init__(self, weights: list[nn.Parameter], weight_decay: float = 0.1) -> None:
        super().__init__(weights, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            update = weight.grad.lerp(momentum.lerp_(weight.grad, 0.05), 0.95)
            tall = weight.shape[0] > weight.shape[1]
            update = (update.T if tall else update) / (update.norm() + 1e-7)
            for _ in range(5):
                gram = update @ update.T
                update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
            weight.mul_(1 - group["lr"] * group["weight_decay"])
            weight.sub_(update.T if tall else update, alpha=group["lr"] * 0.2 * max(weight.shape) ** 0.5)
