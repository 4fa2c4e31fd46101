"""Turns one hand's uneven frames into the model's even steps."""

import math

import numpy as np

from handcue.body import Body, Head
from handcue.frames import Floats, Side

GRACE_SECONDS = 0.35  # a hand unseen for longer is lost

_BRIDGE_SECONDS = 0.16  # the path across a longer gap is not guessed
_NEGLIGIBLE = 5e-4  # metres or radians in one step, which is under a tracker's jitter
_HEADING_STEP = math.radians(2)
_MAX_SPEED = 6.0  # m/s, above any wrist
_GAP_SECONDS, _GAP_SPEED = 0.06, 2.5  # across a gap, a lower speed already suggests a tracking jump


def _yaw_matrix(yaw: float, mirror: float = 1.0) -> Floats:
    """Takes row vectors from tracking space to the axes of someone facing `yaw`."""
    cos, sin = math.cos(yaw), math.sin(yaw)
    return np.array((mirror * cos, 0, sin, 0, 1, 0, -mirror * sin, 0, cos), np.float32).reshape(3, 3)


class Sampler:
    """Yields windows: the skeleton one step ago and now, shape (2, 20, 3), as a right hand on body axes.

    The older skeleton is carried along with the body, so the difference is the hand's own movement.
    Steps fall on whole multiples of 1 / `rate`, which lets both hands share a model call.
    """

    def __init__(self, side: Side, rate: float, time: float, skeleton: Floats, head: Head | None) -> None:
        self._mirror = -1.0 if side == "left" else 1.0
        self.heading, self._axes = 0.0, _yaw_matrix(0.0, self._mirror)
        self._rate = rate
        self._step = math.floor(time * rate) + 1
        self._time, self._skeleton, self._head = time, skeleton, head
        self._previous, self._wrist = skeleton, skeleton[0].tolist()
        self._body: Body | None = None

    def feed(self, time: float, skeleton: Floats, head: Head | None) -> list[tuple[float, Floats]]:
        """The times and windows of the steps that this frame completes."""
        steps = []
        elapsed = time - self._time
        if self._step <= time * self._rate and self._jumped(elapsed, skeleton):
            self._skeleton = self._previous = skeleton
            self._head, self._step = head, math.floor(time * self._rate)
        while self._step <= time * self._rate:
            step_time = self._step / self._rate
            share = (step_time - self._time) / elapsed
            now = self._skeleton + (skeleton - self._skeleton) * share
            self._wrist = now[0].tolist()
            if head:
                self._follow(self._head.toward(head, share) if self._head else head)
            steps.append((step_time, np.concatenate((self._previous, now)).dot(self._axes).reshape(2, -1, 3)))
            self._previous = now
            self._step += 1
        self._time, self._skeleton, self._head = time, skeleton, head
        return steps

    def _jumped(self, elapsed: float, skeleton: Floats) -> bool:
        speed = _GAP_SPEED if elapsed > _GAP_SECONDS else _MAX_SPEED
        moved = math.dist(skeleton[0].tolist(), self._wrist)
        return elapsed > _BRIDGE_SECONDS or moved > speed * (elapsed + 1 / self._rate)

    def _follow(self, head: Head) -> None:
        """Carry the older skeleton along with the body, and turn the axes to its heading."""
        if self._body is None:
            self._body = Body(head, self._wrist, 1 / self._rate)
        shift, turn = self._body.advance(head, self._wrist)
        if math.hypot(*shift) > _NEGLIGIBLE:
            self._previous = self._previous + np.array(shift, np.float32)
        if abs(turn) > _NEGLIGIBLE:
            pivot = np.array(head[:3], np.float32)
            self._previous = (self._previous - pivot) @ _yaw_matrix(-turn) + pivot
        if abs(self._body.heading - self.heading) > _HEADING_STEP:
            self.heading = self._body.heading
            self._axes = _yaw_matrix(self.heading, self._mirror)
