"""Cuts clips from tracks and re-times them, into the situations that users meet and the data sets lack."""

import numpy as np
from numpy.random import Generator

from handcue.labelled import Span
from handcue.palm import INDEX_TIP
from handcue.training.augment import palm_axes
from handcue.training.tracks import TRACK_HZ, Track
from handcue.vocabulary import DRAWN, POSES

_REACH = 12 * TRACK_HZ  # rows either side of a cut's centre that it may use
_CARRIED = (*DRAWN, "wag", "fist", "pinch")  # people point and hold things with these gestures' hand shapes


class Cutter:
    """A clip is a `Track` of `steps` rows at the model's rate."""

    def __init__(self, tracks: list[Track], rate: float, steps: int, rng: Generator) -> None:
        self._tracks, self._rate, self._steps, self._rng = tracks, rate, steps, rng
        self._gestures = [(track, span) for track in tracks for span in track.spans]
        self._shapes = [(track, span) for track, span in self._gestures if span.name in _CARRIED]
        self._ends = np.cumsum([len(track.skeletons) for track in tracks])

    def cut(self) -> Track:
        kinds = (self._anywhere, self._carrying, self._gesture, self._abandoned, self._spliced)
        return kinds[self._rng.choice(len(kinds), p=(0.24, 0.06, 0.50, 0.07, 0.13))]()

    def _anywhere(self, pace: float = 1.0) -> Track:
        rng = self._rng
        track = self._tracks[np.searchsorted(self._ends, rng.integers(self._ends[-1]), "right")]
        row = float(rng.integers(len(track.skeletons)))
        return self._clip(
            track, row, self._steps / 2, pace * self._pace(1.0), row + rng.uniform(-2, 2) * TRACK_HZ
        )

    def _carrying(self) -> Track:
        """Idle motion with a pointing or closed hand."""
        clip = self._anywhere(0.6)
        if self._shapes and not self._shown(clip):
            track, span = self._shapes[self._rng.integers(len(self._shapes))]
            row = span.end - 1 if span.name in ("fist", "pinch") else (span.start + span.end) / 2
            shape = track.skeletons[max(0, int(row))]
            local = (shape - shape[0]) @ np.linalg.pinv(palm_axes(shape))
            clip.skeletons = local @ palm_axes(clip.skeletons) + 0.6 * clip.skeletons[:, :1]
        return clip

    def _gesture(self) -> Track:
        return self._around(self._pick(), self._rng.uniform(0.05, 0.6) * self._steps)[0]

    def _abandoned(self) -> Track:
        """The hand begins a gesture and goes back the way it came."""
        middle = self._steps // 2
        clip, span = self._around(self._pick(), middle)
        if self._shown(clip) == [span]:
            begun = 0.1 * self._rate if span.name in POSES else 0.25 * (span.end - span.start)
            turn = min(self._steps - 1, middle + round(self._rng.uniform(0, begun)))
            return Track(clip.skeletons[turn - np.abs(np.arange(self._steps) - turn)], [])
        return clip

    def _spliced(self) -> Track:
        """Two gestures in quick succession, or the same one twice."""
        rng, rate, first = self._rng, self._rate, self._pick()
        before, span = self._around(first, rng.uniform(0.1, 0.5) * rate)
        fade_in = span.end + rng.uniform(0.1, 0.5) * rate
        fade_out = fade_in + rng.uniform(0.4, 0.9) * rate
        second = first if rng.random() < 0.3 else self._pick()
        after, _ = self._around(second, fade_out + rng.uniform(0.05, 0.4) * rate)
        share = np.clip((np.arange(self._steps, dtype=np.float32) - fade_in) / (fade_out - fade_in), 0, 1)
        share = (share * share * (3 - 2 * share))[:, None, None]
        spans = [span for span in before.spans if span.start < fade_in]
        spans += [span for span in after.spans if span.end > fade_out]
        return Track((before.skeletons * (1 - share) + after.skeletons * share).astype(np.float32), spans)

    def _pick(self) -> tuple[Track, Span]:
        return self._gestures[self._rng.integers(len(self._gestures))]

    def _shown(self, clip: Track) -> list[Span]:
        return [span for span in clip.spans if span.start < self._steps and span.end > -self._rate / 2]

    def _pace(self, seconds: float) -> float:
        """A speed-up for a gesture of this length. Now and then, slow performers turn brisk and back."""
        rng = self._rng
        if rng.random() < 0.2:
            return float(np.exp(rng.uniform(0.2, 0.9) * (1 if seconds > 0.9 else -1)))
        return float(np.exp(rng.normal(0, 0.2)))

    def _around(self, gesture: tuple[Track, Span], at: float) -> tuple[Track, Span]:
        """A clip in which the gesture starts at step `at`, and the gesture's span in it."""
        rng, (track, span) = self._rng, gesture
        pause = rng.choice([span.start - rng.uniform(3, 12), rng.uniform(span.start - 75, span.end + 25)])
        clip = self._clip(
            track, max(span.start, 0), at, self._pace((span.end - span.start) / TRACK_HZ), pause
        )
        if all(shown.name in DRAWN for shown in self._shown(clip)) and rng.random() < 0.15:
            across = clip.skeletons[
                :, INDEX_TIP, 0
            ]  # the index fingertip traces its shape the other way round
            clip.skeletons[..., 0] -= 2 * (across - across.mean())[:, None]
        return clip, min(clip.spans, key=lambda each: abs(each.start - at))

    def _clip(self, track: Track, row: float, at: float, pace: float, pause: float) -> Track:
        """A clip that shows the track's `row` at step `at`, and may come to rest at the row `pause`."""
        rng = self._rng
        rows = np.arange(max(0, int(row) - _REACH), min(len(track.skeletons), int(row) + _REACH))
        knots = np.arange(rows[0], rows[-1] + 25, 25)
        dwell = np.exp(np.interp(rows, knots, rng.normal(0, 0.2, len(knots)))) * self._rate / TRACK_HZ / pace
        if rng.random() < 0.45 and all(_may_rest(span, pause) for span in track.spans):
            bump = np.exp(-np.abs(rows - pause) / rng.uniform(0.7, 2))
            dwell += bump / (bump.sum() + 1e-9) * rng.uniform(0.3, 3) * self._rate
        clock = np.cumsum(dwell)
        clock += at - np.interp(row, rows, clock)
        source = np.interp(np.arange(self._steps), clock, rows)
        low = np.minimum(source.astype(int), len(track.skeletons) - 2)
        share = (source - low).astype(np.float32)[:, None, None]
        skeletons = track.skeletons[low] * (1 - share) + track.skeletons[low + 1] * share
        spans = [
            span._replace(start=start if span.start >= 0 else min(start, -1), end=end)
            for span in track.spans
            if span.end >= rows[0] and span.start <= rows[-1]
            for start, end in [np.interp([span.start, span.end], rows, clock).tolist()]
        ]
        return Track(skeletons - track.skeletons[::50, 0].mean(0), spans)


def _may_rest(span: Span, row: float) -> bool:
    """Resting at this row changes no label: it is outside a motion, and well inside or outside a pose."""
    if span.name in POSES:
        return span.start + 15 < row < span.end - 15 or not span.start - 30 < row < span.end + 30
    return not span.start - 2 < row < span.end + 4
