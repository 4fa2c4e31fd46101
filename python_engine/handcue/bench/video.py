"""The video model's two graphs beside the paper's model in eager torch, each on one thread.

The baseline is written to be quick: the same sizes, channels last, no autograd. Both sides start from
pictures at the network's size. Weights and pictures are random, which changes no timing.
"""

from collections import deque
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import thread_time

import numpy as np
import torch

from handcue.bench.workloads import Result, alternate
from handcue.pictures import Pixels
from handcue.video.model import VideoModel
from handcue.video.options import Architecture
from handcue.video.training.export import export
from handcue.video.training.network import ClipNetwork, StreamNetwork

_CLASSES = 27  # as in Jester
_INPUTS = 10
_SECONDS = 0.25  # of each turn


def clip() -> Result:
    """Mean time to classify one clip's segments."""
    model, eager = _models()
    clips = _noise(_INPUTS, model.segments)
    return *alternate(lambda: cost(model.classify, clips), lambda: cost(eager, clips), 5), "ms"


def stream() -> Result:
    """Mean time for a new picture: one cached step, against the latest pictures as a clip."""
    model, eager = _models()
    stepper, pictures = model.stream().stepper, _noise(_INPUTS)
    window = deque(_noise(model.segments), model.segments)

    def slide(picture: Pixels) -> None:
        window.append(picture)
        eager(np.stack(window))

    return *alternate(lambda: cost(stepper.step, pictures), lambda: cost(slide, pictures), 5), "ms"


def cost(work: Callable[[Pixels], object], inputs: Pixels) -> float:
    """The mean milliseconds of this thread's CPU that one input takes."""
    began, calls = thread_time(), 0
    while (spent := thread_time() - began) < _SECONDS:
        for pixels in inputs:
            work(pixels)
            calls += 1
    return spent / calls * 1e3


@cache
def _models() -> tuple[VideoModel, Callable[[Pixels], torch.Tensor]]:
    torch.set_num_threads(1)
    network = ClipNetwork(Architecture(), _CLASSES)
    for parameter in network.parameters():  # no zero for an exporter to fold away
        parameter.data += 0.01 * torch.randn_like(parameter)
    torch.optim.swa_utils.update_bn([torch.from_numpy(_noise(2, Architecture.segments))], network)
    with TemporaryDirectory() as folder:
        path, classes = Path(folder, "video.onnx"), [str(index) for index in range(_CLASSES)]
        export(network, StreamNetwork(network, _CLASSES), Architecture(), classes, path)
        model = VideoModel(path)
    network.eval().to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    @torch.inference_mode()
    def eager(pictures: Pixels) -> torch.Tensor:
        return torch.softmax(network(torch.from_numpy(pictures)[None]), 1)

    return model, eager


def _noise(*counts: int) -> Pixels:
    return np.random.default_rng(0).integers(256, size=(*counts, *Architecture.size[::-1], 3), dtype=np.uint8)
