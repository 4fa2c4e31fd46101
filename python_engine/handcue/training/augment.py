"""Makes other performers out of the few in the data: their pace, order, hands, paths and trackers."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from handcue.frames import Floats
from handcue.geometry import rotations
from handcue.training.features import KNUCKLES, PARENTS, TIPS
from handcue.training.tracks import TRACK_HZ, Track
from handcue.vocabulary import DRAWN, POSES

Doubles = NDArray[np.float64]

_REACH = 12 * TRACK_HZ  # rows either side of a cut's centre that it may use
_BONES = (np.eye(20) - np.eye(20)[PARENTS])[1:].astype(np.float32)
_CHAINS = np.vstack([np.zeros(19), np.linalg.inv(_BONES[:, 1:])]).astype(np.float32)


class Cutter:
    """Cuts clips from tracks, on a warped clock. A clip is a `Track` at the model's rate."""

    def __init__(self, tracks: list[Track], rate: float, rng: Generator) -> None:
        self._tracks, self._rate, self._rng = tracks, rate, rng
        self._gestures = [(track, span) for track in tracks for span in track.spans]
        self._ends = np.cumsum([len(track.skeletons) for track in tracks])

    def cut(self, steps: int) -> Track:
        rng = self._rng
        draw = rng.random()
        if draw < 0.3:
            track = self._tracks[np.searchsorted(self._ends, rng.integers(self._ends[-1]), "right")]
            return self._clip(track, rng.integers(len(track.skeletons)), steps / 2, steps, self._pace(1.0))
        gesture = rng.integers(len(self._gestures))
        if draw < 0.85:
            return self._around(gesture, rng.uniform(0.05, 0.6) * steps, steps)
        return self._spliced(gesture, gesture if draw < 0.89 else rng.integers(len(self._gestures)), steps)

    def _pace(self, seconds: float) -> float:
        """A speed-up for a gesture of this length. Now and then, slow performers turn brisk and back."""
        rng = self._rng
        if rng.random() < 0.2:
            return float(np.exp(rng.uniform(0.2, 0.9) * (1 if seconds > 0.9 else -1)))
        return float(np.exp(rng.normal(0, 0.2)))

    def _around(self, gesture: int, at: float, steps: int) -> Track:
        """A clip in which the gesture starts at step `at`."""
        track, span = self._gestures[gesture]
        clip = self._clip(
            track, max(span.start, 0), at, steps, self._pace((span.end - span.start) / TRACK_HZ)
        )
        shown = {name for name, start, end, _ in clip.spans if start < steps and end > 0}
        if shown <= set(DRAWN) and self._rng.random() < 0.15:
            across = clip.skeletons[:, TIPS[1], 0]
            clip.skeletons[..., 0] -= 2 * (across - across.mean())[:, None]
        return clip

    def _spliced(self, first: int, second: int, steps: int) -> Track:
        """Two gestures in quick succession, which users perform and the data sets lack."""
        rng, rate = self._rng, self._rate
        start = rng.uniform(0.1, 0.5) * rate
        before = self._around(first, start, steps)
        end = min(before.spans, key=lambda span: abs(span.start - start)).end
        fade_in = end + rng.uniform(0.1, 0.5) * rate
        fade_out = fade_in + rng.uniform(0.4, 0.9) * rate
        after = self._around(second, fade_out + rng.uniform(0.05, 0.4) * rate, steps)
        share = np.clip((np.arange(steps, dtype=np.float32) - fade_in) / (fade_out - fade_in), 0, 1)
        share = (share * share * (3 - 2 * share))[:, None, None]
        spans = [span for span in before.spans if span.start < fade_in]
        spans += [span for span in after.spans if span.end > fade_out]
        return Track((before.skeletons * (1 - share) + after.skeletons * share).astype(np.float32), spans)

    def _clip(self, track: Track, row: float, at: float, steps: int, pace: float) -> Track:
        """A clip that shows the track's `row` at step `at`."""
        rng = self._rng
        rows = np.arange(max(0, int(row) - _REACH), min(len(track.skeletons), int(row) + _REACH))
        knots = np.arange(rows[0], rows[-1] + 25, 25)
        dwell = np.exp(np.interp(rows, knots, rng.normal(0, 0.2, len(knots)))) * self._rate / TRACK_HZ / pace
        # Performers in the data never rest, but users do, and they hold poses for as long as they like.
        pause = row + rng.uniform(-2, 2) * TRACK_HZ
        if rng.random() < 0.35 and all(
            not span.start - 30 < pause < span.end + 30
            or (span.name in POSES and span.start + 15 < pause < span.end - 15)
            for span in track.spans
        ):
            bump = np.exp(-np.abs(rows - pause) / rng.uniform(0.7, 4))
            dwell += bump / (bump.sum() + 1e-9) * rng.uniform(0.5, 4) * self._rate
        clock = np.cumsum(dwell)
        clock += at - np.interp(row, rows, clock)
        source = np.interp(np.arange(steps), clock, rows)
        low = np.minimum(source.astype(int), len(track.skeletons) - 2)
        share = (source - low).astype(np.float32)[:, None, None]
        skeletons = track.skeletons[low] * (1 - share) + track.skeletons[low + 1] * share
        spans = [
            span._replace(start=start, end=end)
            for span in track.spans
            if span.end >= rows[0] and span.start <= rows[-1]
            for start, end in [np.interp([span.start, span.end], rows, clock).tolist()]
        ]
        return Track(skeletons - track.skeletons[::50, 0].mean(0), spans)


def _wander(rng: Generator, lanes: int, steps: int, every: float) -> Doubles:
    """Smooth unit noise (lanes, steps, 3) that changes course about once in `every` steps."""
    knots = np.arange(-every, steps + 2 * every, every)
    basis = np.exp(-(((np.arange(steps)[:, None] - knots) / every) ** 2))
    return np.asarray(basis @ rng.normal(size=(lanes, len(knots), 3)))


def reshape(skeletons: Floats, rate: float, rng: Generator) -> Floats:
    """Give each lane of (lanes, steps, 20, 3) another hand, posture, path and amount of jitter."""
    lanes, steps = skeletons.shape[:2]

    def normal(spread: float | tuple[float, ...], *shape: int) -> Floats:
        return rng.standard_normal((lanes, *shape), np.float32) * np.asarray(spread, np.float32)

    bones = _BONES @ skeletons
    forward, across = (
        bones[:, :, KNUCKLES[1] - 1],
        skeletons[:, :, KNUCKLES[0]] - skeletons[:, :, KNUCKLES[-1]],
    )
    palm = np.stack([forward / 0.085, across / 0.06, np.cross(forward, across) / 0.005], 2)
    bones = bones * np.exp(normal(0.06, 1, 19, 1)) + normal(0.0022, 1, 19, 3) @ palm
    bones += normal(0.005, 1, 1, 3) @ palm * (_BONES[:, :1] < 0)  # trackers disagree on where the wrist is
    posture = rotations(normal(0.2, 1, 3) + 0.07 * _wander(rng, lanes, steps, rate))
    hand = (_CHAINS @ bones) @ posture * np.exp(normal(0.1, 1, 1, 1))

    path = skeletons[:, :, 0] * np.exp(normal(0.25, 1, 1) + normal(0.15, 1, 3))
    path = path @ rotations(normal(0.1, 3))
    path += (normal(0.012, 1, 1) * _wander(rng, lanes, steps, rate)).astype(np.float32)
    path += (normal(0.002, 1, 1) * _wander(rng, lanes, steps, rate / 5)).astype(np.float32)
    whole = (hand + path[:, :, None]).reshape(lanes, -1, 3) @ rotations(
        normal((0.15, 0.25, 0.1), 3).astype(float)
    )
    jitter = normal(1.0, steps * 20, 3) * normal(0.0005, 1, 1)
    return np.asarray((whole + jitter).reshape(skeletons.shape), np.float32)


def break_tracking(windows: Floats, rng: Generator) -> None:
    """Add the lone jumps of a tracker that is losing or finding a hand. They mean nothing."""
    jumps = rng.random(windows.shape[:2]) < 0.003
    windows[jumps, 0] += rng.normal(0, 0.07, (int(jumps.sum()), 1, 3))
