"""Times the engine beside its baselines, in one run. docs/figures.md gives the method."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from handcue.bench import processes, skeleton
from handcue.bench.workloads import Result, workload
from handcue.labelled import Recording


class Inputs:
    """What the comparisons may need."""

    def __init__(self, data: Path | None, mediapipe_python: Path | None) -> None:
        self.data, self.mediapipe_python = data, mediapipe_python

    @cached_property
    def joints(self) -> tuple[str, list[Recording]]:
        return workload(self.data)


class Comparison(NamedTuple):
    """`run` returns ours, the baseline's, their unit and what was played. It may import `extra`."""

    run: Callable[[Inputs], tuple[float, float, str, str]]
    extra: str = "train"


def _on_joints(compare: Callable[[list[Recording]], Result], inputs: Inputs) -> tuple[float, float, str, str]:
    source, recordings = inputs.joints
    return *compare(recordings), source


def _video_clip(_: Inputs) -> tuple[float, float, str, str]:
    from handcue.bench import video

    return *video.clip(), "noise"


def _video_stream(_: Inputs) -> tuple[float, float, str, str]:
    from handcue.bench import video

    return *video.stream(), "noise"


def _hand_landmarks(inputs: Inputs) -> tuple[float, float, str, str]:
    from handcue.bench import landmarks

    return *landmarks.compare(inputs.data, inputs.mediapipe_python), "videos"


COMPARISONS = {
    "skeleton_step": Comparison(partial(_on_joints, skeleton.step)),
    "skeleton_stream": Comparison(partial(_on_joints, skeleton.stream)),
    "round_trip": Comparison(partial(_on_joints, processes.round_trip)),
    "engine_memory": Comparison(partial(_on_joints, processes.memory)),
    "start_to_ready": Comparison(partial(_on_joints, processes.start)),
    "video_clip": Comparison(_video_clip),
    "video_stream": Comparison(_video_stream),
    "hand_landmarks": Comparison(_hand_landmarks, "camera"),
}
