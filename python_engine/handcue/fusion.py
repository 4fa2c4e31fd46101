"""Lets a camera stand in for a hand that the headset has lost."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from handcue.frames import JOINTS, RESTART_SECONDS, SIDES, Floats, Frame, Side, skeleton_of
from handcue.sampler import GRACE_SECONDS

_WRIST = JOINTS.index("wrist")
_BLINK_SECONDS = 0.1  # the sampler bridges a shorter gap better than a camera would
_STALE_SECONDS = 0.5
_LAG_RECOVERY = 0.05  # seconds of lag given back per second
_SAME_HAND_METRES = 0.15


class Fusion:
    """Makes one series of frames out of a headset's and a camera's, so that no gesture is seen twice.

    The camera's frames arrive late and seldom. They are played back with a steady lag, interpolated to
    the headset's times, and shifted so that the hand carries on from where the headset last had it.
    """

    def __init__(self, time: float) -> None:
        """`time` is that of the headset's latest frame."""
        self._seen: deque[Frame] = deque(maxlen=32)
        self._time, self._lag = time, 0.0
        self._last: dict[Side, tuple[float, Floats]] = {}  # when and where the headset had each wrist
        self._offsets: dict[Side, Floats] = {}

    def camera(self, frame: Frame) -> Frame | None:
        """The frame to feed now, if the headset sends none that could carry its hands."""
        if self._seen and frame.time < self._seen[-1].time - RESTART_SECONDS:
            self._forget()
        if frame.recentered:
            self._seen.clear()
        if self._seen and frame.time <= self._seen[-1].time:
            return None
        self._seen.append(frame)
        if frame.time - self._time <= _BLINK_SECONDS:
            return None
        left, right = (self._standing_in(side, frame.time) for side in SIDES)
        return replace(frame, left=left, right=right)

    def headset(self, frame: Frame) -> Frame:
        """The same frame, with the camera's hands where it lacks its own."""
        if frame.recentered or frame.time < self._time - RESTART_SECONDS:
            self._forget()
        elapsed, self._time = max(0.0, frame.time - self._time), frame.time
        for side in SIDES:
            if (skeleton := skeleton_of(frame.hand(side))) is not None:
                self._last[side] = frame.time, skeleton[0]
                self._offsets.pop(side, None)
        behind = frame.time - self._seen[-1].time if self._seen else math.inf
        if behind > _STALE_SECONDS:
            return frame
        self._lag = max(behind, self._lag - _LAG_RECOVERY * elapsed, 0.0)
        lost = [
            side
            for side in SIDES
            if side not in self._last or frame.time - self._last[side][0] > _BLINK_SECONDS
        ]
        for side in lost:
            frame = replace(frame)
            setattr(frame, side, self._standing_in(side, frame.time - self._lag))
        return frame

    def has_joints(self, time: float) -> bool:
        """Whether the headset itself tracks a hand."""
        return any(time - seen < GRACE_SECONDS for seen, _ in self._last.values())

    def _standing_in(self, side: Side, time: float) -> Floats | None:
        joints = self._hand_at(side, time)
        if joints is None:
            return None
        if side not in self._offsets:
            other = self._last.get("left" if side == "right" else "right")
            if (
                other
                and time - other[0] < GRACE_SECONDS
                and math.dist(other[1], joints[_WRIST]) < _SAME_HAND_METRES
            ):
                return None  # the camera has taken the other hand for this one
            seen, wrist = self._last.get(side, (-math.inf, joints[_WRIST]))
            then = self._hand_at(side, seen)
            recent = time - seen < GRACE_SECONDS
            self._offsets[side] = (wrist - (joints if then is None else then)[_WRIST]) * np.float32(recent)
        return joints + self._offsets[side]

    def _hand_at(self, side: Side, time: float) -> Floats | None:
        later = None
        for frame in reversed(self._seen):
            if frame.time <= time + 1e-9:
                before, after = frame.hand(side), (later or frame).hand(side)
                if before is None or after is None or not later:
                    return before if after is not None else None
                return before + (after - before) * np.float32((time - frame.time) / (later.time - frame.time))
            later = frame
        return None

    def _forget(self) -> None:
        self._seen.clear()
        self._last.clear()
        self._offsets.clear()
        self._time = -math.inf
