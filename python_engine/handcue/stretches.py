"""A recording's model inputs, without running a model: for training, tuning and timing."""

from collections.abc import Iterator

from handcue.body import Head
from handcue.frames import Floats, Side, skeleton_of
from handcue.labelled import Recording
from handcue.sampler import GRACE_SECONDS, Sampler


def stretches(recording: Recording, side: Side, rate: float) -> Iterator[list[tuple[float, Floats]]]:
    """The sampler's steps, cut wherever the engine would start the hand afresh."""
    sampler, seen = None, 0.0
    steps: list[tuple[float, Floats]] = []
    for frame in recording.frames:
        if frame.recentered or frame.time - seen > GRACE_SECONDS:
            sampler = None
        skeleton = skeleton_of(frame.hand(side))
        if skeleton is None or (sampler and frame.time <= seen):
            continue
        head = None if frame.head is None else Head.from_pose(frame.head.tolist())
        if sampler:
            steps += sampler.feed(frame.time, skeleton, head)
        else:
            if steps:
                yield steps
            sampler, steps = Sampler(side, rate, frame.time, skeleton, head), []
        seen = frame.time
    if steps:
        yield steps
