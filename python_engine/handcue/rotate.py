"""Rotations: the twist of one pinching hand, or the turn and spread of two that hold together."""

import math

from handcue.body import Head, wrap
from handcue.events import Event, Hand, Phase
from handcue.grab import Hold
from handcue.palm import Palm, Vector, between, cross, dot, minus, unit

_DEAD_ZONE = math.radians(8)  # a one-handed pinch that twists less is only a grab
_CONE = math.cos(math.radians(35))  # a turn about any axis this near the twist axis counts in full
_REBASE = math.radians(40)


def _view(head: Head | None, point: Vector) -> Vector:
    """The level direction in which the user sees a point."""
    if head is None:
        return 0.0, 0.0, -1.0
    yaw = head.bearing(point)
    return -math.sin(yaw), 0.0, -math.cos(yaw)


class Rotation:
    """What the one- and two-handed kinds share: their events."""

    def __init__(self, hand: Hand, holds: tuple[Hold, ...], start: float) -> None:
        self.holds = holds
        self._hand, self._start = hand, start
        self._angle, self._scale = 0.0, 1.0
        self._started = False
        self._rebase = True

    def feed(self, time: float, head: Head | None, events: list[Event]) -> None:
        if any(hold.seen < time for hold in self.holds):
            return  # a hand is in its grace period
        self._measure(head)
        if self._started or self._hand == "both" or abs(self._angle) > _DEAD_ZONE:
            self._report("updated" if self._started else "started", time, events)
            self._started = True

    def recenter(self) -> None:
        """The next frame is in another space, and the jump is no turn."""
        self._rebase = True

    def stop(self, phase: Phase, time: float, events: list[Event]) -> None:
        if self._started:
            self._report(phase, time, events)

    def _measure(self, head: Head | None) -> None:
        raise NotImplementedError

    def _report(self, phase: Phase, time: float, events: list[Event]) -> None:
        name = "fist" if all(hold.name == "fist" for hold in self.holds) else "pinch"
        end, angle = time if phase == "ended" else None, math.degrees(self._angle)
        events.append(
            Event("rotate", name, phase, self._hand, time, self._start, end, angle=angle, scale=self._scale)
        )


class Twist(Rotation):
    """Measured against a recent pose rather than summed over frames, so that jitter does not add up."""

    _base: Palm
    _base_angle: float
    _axis: Vector

    def _measure(self, head: Head | None) -> None:
        (hold,) = self.holds
        palm = hold.palm
        if not self._rebase:
            base = self._base
            pairs = (
                cross(base.forward, palm.forward),
                cross(base.across, palm.across),
                cross(base.normal, palm.normal),
            )
            x, y, z = (sum(parts) / 2 for parts in zip(*pairs, strict=True))
            cosine = (
                dot(base.forward, palm.forward)
                + dot(base.across, palm.across)
                + dot(base.normal, palm.normal)
                - 1
            ) / 2
            sine = math.hypot(x, y, z)
            turned = math.atan2(sine, cosine)
            alignment = dot((x, y, z), self._axis) / (sine or 1.0)
            self._angle = self._base_angle + turned * max(-1.0, min(1.0, alignment / _CONE))
            self._rebase = turned > _REBASE
        if self._rebase:
            # People twist about the line of sight, about the forearm, or about something in between.
            view, forward = _view(head, hold.position), palm.forward
            lean = max(-1.0, min(1.0, 2 * dot(view, forward)))
            self._axis = unit(between(view, (lean * forward[0], lean * forward[1], lean * forward[2])))
            self._base, self._base_angle, self._rebase = palm, self._angle, False


class Wheel(Rotation):
    """The line between two anchors, as on a steering wheel."""

    _tilt: float
    _distance: float = 0.0

    def _measure(self, head: Head | None) -> None:
        left, right = (hold.position for hold in self.holds)
        line = minus(right, left)
        view = _view(head, between(left, right))
        tilt = math.atan2(-line[1], line[2] * view[0] - line[0] * view[2])
        distance = max(math.hypot(*line), 0.01)
        self._distance = self._distance or distance
        if not self._rebase:
            self._angle += wrap(tilt - self._tilt)
        self._tilt, self._scale, self._rebase = tilt, distance / self._distance, False


class Rotations:
    """Keeps the rotation that the current holds call for."""

    def __init__(self) -> None:
        self.current: Rotation | None = None

    def feed(
        self, time: float, head: Head | None, left: Hold | None, right: Hold | None, events: list[Event]
    ) -> None:
        current = self.current
        holds = (
            (left, right)
            if left and right
            else tuple(hold for hold in (left, right) if hold and hold.name == "pinch")
        )
        if current and list(map(id, current.holds)) != list(map(id, holds)):
            self.stop("ended", time, events)
        if holds and not self.current:
            self.current = (
                Wheel("both", holds, time)
                if left and right
                else Twist("left" if left else "right", holds, time)
            )
        if self.current:
            self.current.feed(time, head, events)

    def stop(self, phase: Phase, time: float, events: list[Event]) -> None:
        if self.current:
            self.current.stop(phase, time, events)
            self.current = None
