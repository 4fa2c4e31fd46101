"""The processes that train together: one, or as many as `torchrun` started."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import torch
from torch import distributed, nn


@dataclass(frozen=True)
class Team:
    """This process's place. Only rank 0 reads the checkpoint, writes files and reports."""

    device: torch.device
    rank: int = 0
    size: int = 1

    def share(self, network: nn.Module) -> nn.Module:
        """`network`, with its gradients averaged over the team."""
        return nn.parallel.DistributedDataParallel(network) if self.size > 1 else network

    def from_leader(self, read: Callable[[], Any]) -> Any:
        """What rank 0 reads, so that machines need share no disk."""
        values = [None if self.rank else read()]
        if self.size > 1:
            distributed.broadcast_object_list(values)
        return values[0]


@contextmanager
def assembled() -> Iterator[Team]:
    device = torch.device("cpu")
    if torch.cuda.is_available():
        device = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0)))
        torch.cuda.set_device(device)
    if "WORLD_SIZE" not in os.environ:
        yield Team(device)
        return
    distributed.init_process_group(
        "nccl" if device.type == "cuda" and distributed.is_nccl_available() else "gloo"
    )
    try:
        yield Team(device, distributed.get_rank(), distributed.get_world_size())
    finally:
        distributed.destroy_process_group()
