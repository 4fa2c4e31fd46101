"""The file from which an interrupted training carries on."""

import pickle
from pathlib import Path
from typing import Any

import torch

from handcue.errors import ModelError

_REMEDY = "Delete it to start afresh, or choose another --out."


def read_checkpoint(path: Path, identity: int, *, adopt_blank: bool = False) -> dict[str, Any]:
    """What the training with this `identity` saved. A blank checkpoint holds an identity and no work."""
    try:
        saved: dict[str, Any] = torch.load(path, map_location="cpu", weights_only=True)
        same = saved["identity"] == identity
    except (OSError, RuntimeError, EOFError, LookupError, pickle.UnpicklingError) as error:
        raise ModelError(f"{path} is not a readable checkpoint. {_REMEDY}") from error
    if not (same or (adopt_blank and len(saved) == 1)):
        raise ModelError(f"{path} is from a training with other data or options. {_REMEDY}")
    return saved | {"identity": identity}
