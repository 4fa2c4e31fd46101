"""How the simulated hand performs each built-in gesture."""

import math

from handcue.errors import SettingError
from handcue.frames import Frame, Side
from handcue.simulation import shapes
from handcue.simulation.motion import REST, Key, Pose, Vector, render, sweep
from handcue.vocabulary import BUILT_IN, mirrored

_SHOWN = (0.18, 1.36, -0.36)  # The wrist of a hand held up in view.
_UPRIGHT = (-30, 62, -5)  # Fingers up, palm away from the user.


def _held(shape: shapes.Shape, aim: Vector) -> list[Key]:
    pose = Pose(shape, _SHOWN, aim)
    return [(0.5, pose), (1.8, pose)]


def _swipe(start: Pose, end: Pose) -> list[Key]:
    """The hand goes out and comes back low and slack, or that would be a swipe the other way."""
    return [
        (0.9, start._replace(shape=shapes.RELAXED).moved(up=-0.04)),
        (0.3, start),
        (0.15, start),
        (0.65, end),
        (0.15, end),
        (0.6, end._replace(shape=shapes.RELAXED, aim=REST.aim).moved(up=-0.08)),
    ]


def _pointing(right: float, up: float) -> Pose:
    """The index tip about this far from the middle of a drawing. The arm and the wrist share the work."""
    aim = (-25 + 120 * right, 35 + 100 * up, 3 + 50 * right)
    return Pose(shapes.POINTING, _SHOWN, aim).moved(0.65 * right, 0.65 * up)


def _strokes(*corners: tuple[float, float]) -> list[Key]:
    first, *others = (_pointing(*corner) for corner in corners)
    return [(0.8, first), (0.15, first), *((0.42, pose) for pose in others), (0.25, others[-1])]


def _circle() -> list[Key]:
    def pose_at(done: float) -> Pose:
        turn = math.tau * (done - 0.25)
        return _pointing(0.12 * math.sin(turn), 0.12 * math.cos(turn))

    return [(0.8, pose_at(0)), (0.2, pose_at(0)), *sweep(1.6, pose_at), (0.2, pose_at(1))]


def _rocked(pose: Pose, twists: tuple[float, ...], seconds: float) -> list[Key]:
    return [(0.6, pose), *((seconds, pose._replace(twist=twist)) for twist in twists)]


def _seize(opened: shapes.Shape, closed: shapes.Shape, aim: Vector) -> list[Key]:
    """Reach out, close on something and draw it back a little."""
    start = Pose(opened, _SHOWN, aim)
    shut = start._replace(shape=closed).moved(-0.02, 0.01, -0.1)
    return [
        (0.45, start.moved(up=-0.03, back=0.02)),
        (0.35, start.moved(-0.02, 0.02, -0.08)),
        (0.22, shut),
        (0.9, shut.moved(back=0.04)),
    ]


def _tap() -> list[Key]:
    raised = Pose(shapes.TAP_RAISED, _SHOWN, (-30, 82, -5))
    pressed = Pose(shapes.TAP_PRESSED, _SHOWN, (-30, 28, -5)).moved(up=0.03, back=-0.06)
    return [(0.45, raised), (0.25, raised), (0.22, pressed), (0.4, pressed)]


def _expand() -> list[Key]:
    bunched = Pose(shapes.BUNCHED, _SHOWN, (-60, 60, -35)).moved(back=0.03)
    burst = Pose(shapes.SPREAD, _SHOWN, (-38, 50, -22)).moved(back=-0.06)
    return [(0.4, bunched), (0.25, bunched), (0.25, burst), (0.6, burst)]


_BLADE_RIGHT = Pose(shapes.FLAT, (0.28, 1.35, -0.38), (15, 38, 88))
_BLADE_LEFT = Pose(shapes.FLAT, (0.07, 1.35, -0.35), (-45, 28, 72))
_FOREARM = (0.0, 0.0, 0.05)

_SCRIPTS: dict[str, list[Key]] = {
    "thumbs_up": _held(shapes.THUMBS_UP, (-35, 22, 95)),
    "two": _held(shapes.TWO, _UPRIGHT),
    "three": _held(shapes.THREE, _UPRIGHT),
    "four": _held(shapes.FOUR, _UPRIGHT),
    "ok": _held(shapes.OK, (-40, 68, 15)),
    "menu": _held(shapes.OPEN, (-35, 58, 145)),
    "swipe_left": _swipe(_BLADE_RIGHT, _BLADE_LEFT),
    "swipe_right": _swipe(_BLADE_LEFT, _BLADE_RIGHT),
    "circle": _circle(),
    "draw_v": _strokes((-0.11, 0.12), (0, -0.13), (0.11, 0.12)),
    "draw_x": _strokes((-0.14, 0.11), (0.14, -0.11), (-0.14, -0.11), (0.14, 0.11)),
    "fist": _seize(shapes.REACHING, shapes.FIST, (-22, 47, 0)),
    "pinch": _seize(shapes.PINCH_OPEN, shapes.PINCHED, (-30, 56, -3)),
    "wag": _rocked(Pose(shapes.POINTING, _SHOWN, (-20, 62, 10)), (22, -22, 22, -22, 22, -22, 0), 0.3),
    "wave": _rocked(
        Pose(shapes.FLAT, _SHOWN, (-20, 66, 0), pivot=_FOREARM), (25, -25, 25, -25, 25, -25, 0), 0.33
    ),
    "knob": _rocked(
        Pose(shapes.CLAW, _SHOWN, (-20, 42, 10), pivot=(0, -0.02, -0.03)), (-35, 55, -35, 55), 0.55
    ),
    "tap": _tap(),
    "expand": _expand(),
}


def perform(
    name: str, side: Side = "right", rate: float = 72.0, seed: int = 0, speed: float = 1.0, size: float = 1.0
) -> list[Frame]:
    """One simulated performance of a built-in gesture.

    Args:
        name: Left and right in it are the user's, for either hand.
        rate: Frames per second.
        seed: Chooses the tremor and the sway.
        speed: 2 performs it in half the time.
        size: The hand's size, 1 being an average adult's.
    """
    if name not in BUILT_IN:
        raise SettingError(f"The simulated hand cannot perform {name!r}. Choose from {', '.join(BUILT_IN)}.")
    script = _SCRIPTS[mirrored(name) if side == "left" else name]
    return render([(0.3, REST), *script, (0.8, REST), (0.3, REST)], side, rate, seed, speed, size)
