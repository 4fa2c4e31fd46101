"""Replays a recording of a seated right-hander, who has no head pose, as someone else would have made it."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from handcue.frames import Floats, Frame
from handcue.geometry import rotations
from handcue.labelled import Recording
from handcue.vocabulary import mirrored

Times = NDArray[np.float64]

_EYES = np.array([-0.08, 0.2, 0.38])  # from where the wrist usually is
_NECK = np.array([0.0, -0.1, 0.08])  # from the eyes
_UP = np.array([0.0, 1.0, 0.0])


def _arrays(recording: Recording) -> tuple[Times, Floats]:
    missing = np.full((26, 3), np.nan, np.float32)
    hands = [missing if frame.right is None else frame.right for frame in recording.frames]
    return np.array([frame.time for frame in recording.frames]), np.array(hands)


def _with_hands(recording: Recording, times: Times, hands: Floats) -> Recording:
    frames = [Frame(time, right=hand) for time, hand in zip(times.tolist(), hands, strict=True)]
    return Recording(recording.name, frames, recording.spans)


def _worn(
    recording: Recording, heading: float = 0, spin: float = 0, speed: float = 0, glance: float = 0
) -> Recording:
    """Adds a head. The body faces `heading` + `spin` * t degrees and walks at `speed`, bobbing."""
    times, hands = _arrays(recording)
    neck = np.nanmedian(hands[:, 1], 0) + _EYES + _NECK
    body = np.radians(heading + spin * times)
    yaw = body + np.radians(glance) * np.sin(times * 2 * np.pi / 4)
    stride = times * 2 * np.pi * 0.9
    walked = speed * np.stack([0.02 * np.sin(stride), 0.025 * np.sin(2 * stride), -times], 1)
    eyes = walked - _NECK @ rotations(yaw[:, None] * _UP)
    heads = np.column_stack([eyes, np.sin(yaw / 2)[:, None] * _UP, np.cos(yaw / 2)]).astype(np.float32)
    moved = (hands - neck) @ rotations(body[:, None] * _UP) + walked[:, None]
    result = _with_hands(recording, times, moved.astype(np.float32))
    for frame, head in zip(result.frames, heads, strict=True):
        frame.head = head
    return result


def _left_handed(recording: Recording) -> Recording:
    times, hands = _arrays(recording)
    hands[..., 0] *= -1
    frames = [Frame(time, left=hand) for time, hand in zip(times.tolist(), hands, strict=True)]
    spans = [span._replace(name=mirrored(span.name), hand="left") for span in recording.spans]
    return Recording(recording.name, frames, spans)


def _sized(recording: Recording, scale: float) -> Recording:
    times, hands = _arrays(recording)
    return _with_hands(recording, times, hands * np.float32(scale))


def resampled(recording: Recording, rate: float) -> Recording:
    """At another frame rate, with steps that vary by a third."""
    times, hands = _arrays(recording)
    new = np.arange(times[0], times[-1], 1 / rate)
    new[1:] += np.random.default_rng(0).uniform(-1, 1, len(new) - 1) / (6 * rate)
    rows = np.interp(new, times, np.arange(len(times)))
    low = np.minimum(rows.astype(int), len(times) - 2)
    share = (rows - low).astype(np.float32)[:, None, None]
    return _with_hands(recording, new, hands[low] + (hands[low + 1] - hands[low]) * share)


def _with_gaps(recording: Recording) -> Recording:
    """Untracked for 80 ms of every second."""
    frames = [Frame(frame.time) if frame.time % 1 > 0.92 else frame for frame in recording.frames]
    return Recording(recording.name, frames, recording.spans)


def _paced(recording: Recording, pace: float) -> Recording:
    times, hands = _arrays(recording)
    result = _with_hands(recording, times / pace, hands)
    result.spans = [span._replace(start=span.start / pace, end=span.end / pace) for span in recording.spans]
    return result


WEARERS: dict[str, Callable[[Recording], Recording]] = {
    "turned": partial(_worn, heading=130),
    "turning": partial(_worn, spin=30),
    "walking": partial(_worn, speed=1.0),
    "glancing": partial(_worn, glance=50),
    "left_handed": _left_handed,
    "small": partial(_sized, scale=0.75),
    "large": partial(_sized, scale=1.2),
    "at_20_hz": partial(resampled, rate=20),
    "at_90_hz": partial(resampled, rate=90),
    "at_120_hz": partial(resampled, rate=120),
    "with_gaps": _with_gaps,
    "slow": partial(_paced, pace=0.7),
    "brisk": partial(_paced, pace=1.4),
}
