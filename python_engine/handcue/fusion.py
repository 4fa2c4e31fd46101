"""Lets a camera stand in for a hand that the headset has lost."""

import math
from collections import deque
from dataclasses import replace

import numpy as np

from handcue.frames import JOINTS, RESTART_SECONDS, SIDES, Floats, Frame, Side, skeleton_of
from handcue.palm import dot, minus, unit
from handcue.sampler import GRACE_SECONDS

_WRIST = JOINTS.index("wrist")
_BLINK_SECONDS = 0.1  # the sampler bridges a shorter gap better than a camera would
_STALE_SECONDS = 0.5
_LAG_RECOVERY = 0.05  # seconds of lag given back per second
_SAME_HAND_METRES, _SAME_HAND_COSINE = 0.15, math.cos(math.radians(12))
_EYES = (0.0, 1.6, 0.0)  # where a camera with no pose is taken to be


class Fusion:
    """Makes one series of frames out of a headset's and a camera's, so that no gesture is seen twice.

    The camera's frames arrive late and seldom. They are played back with a steady lag, interpolated to
    the headset's times, and shifted so that the hand carries on from where the headset last had it.
    """

    def __init__(self, time: float) -> None:
        """`time` is that of the headset's latest frame."""
        self._seen: deque[Frame] = deque(maxlen=32)
        self._time, self._lag = time, 0.0
        # Whether a headset frame has come since the last picture, and the picture time when that last held.
        self._heard_since, self._heard = time > -math.inf, -math.inf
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
        if self._heard_since:
            self._heard, self._heard_since = frame.time, False
        if frame.time - max(self._time, self._heard) <= _BLINK_SECONDS:
            return None
        left, right = (self._standing_in(side, frame.time) for side in SIDES)
        return replace(frame, left=left, right=right)

    def headset(self, frame: Frame) -> Frame:
        """The same frame, with the camera's hands where it lacks its own."""
        if frame.recentered or frame.time < self._time - RESTART_SECONDS:
            self._forget()
        elapsed, self._time = max(0.0, frame.time - self._time), frame.time
        self._heard_since = True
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
        if joints is None or self._mistaken(side, time, joints[_WRIST].tolist()):
            if self._hand_at(side, time - GRACE_SECONDS) is None:
                self._offsets.pop(side, None)
            return None
        if side not in self._offsets:
            seen, wrist = self._last.get(side, (-math.inf, joints[_WRIST]))
            then = self._hand_at(side, seen)
            recent = time - seen < GRACE_SECONDS
            self._offsets[side] = (wrist - (joints if then is None else then)[_WRIST]) * np.float32(recent)
        return joints + self._offsets[side]

    def _mistaken(self, side: Side, time: float, wrist: list[float]) -> bool:
        """Whether the camera's only hand is the headset's other one. It judges bearing better than depth."""
        other: Side = "left" if side == "right" else "right"
        seen, tracked = self._last.get(other, (-math.inf, None))
        if tracked is None or time - seen > GRACE_SECONDS or self._hand_at(other, time) is not None:
            return False
        pose, place = self._seen[-1].head, tracked.tolist()
        eyes = _EYES if pose is None else pose[:3].tolist()
        in_line = dot(unit(minus(wrist, eyes)), unit(minus(place, eyes))) > _SAME_HAND_COSINE
        return in_line or math.dist(wrist, place) < _SAME_HAND_METRES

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
        self._time = self._heard = -math.inf
