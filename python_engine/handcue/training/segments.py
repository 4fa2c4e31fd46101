"""Cuts tracks into the segments that training plays, one per lane."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from handcue.frames import Floats
from handcue.labelled import Span
from handcue.palm import INDEX_TIP, MIDDLE, THUMB_TIP, WRIST
from handcue.training import augment
from handcue.training.cutter import Cutter
from handcue.training.presets import Preset
from handcue.training.tracks import TRACK_HZ, Track
from handcue.vocabulary import POSES

NO_GESTURE, IGNORED = -1, -2
_GAP_AND_PALM = ((THUMB_TIP, INDEX_TIP), (WRIST, MIDDLE))


class Batch(NamedTuple):
    """One update's input. Every array begins with (lanes, steps)."""

    windows: Floats
    labels: NDArray[np.int64]  # an index into the gestures, NO_GESTURE or IGNORED
    ages: Floats  # seconds since the gesture began; NaN if unknown
    wake: NDArray[np.bool_]  # what the detector should say
    fresh: NDArray[np.bool_]  # the lane's state is cleared before this step


def _segment(skeletons: Floats, spans: list[Span], names: list[str], preset: Preset) -> Batch:
    """A lane of len(skeletons) - 1 steps. The spans count in steps."""
    rate = preset.architecture.rate
    steps = np.arange(1, len(skeletons))
    labels = np.full(len(steps), NO_GESTURE)
    ages = np.full(len(steps), np.nan, np.float32)
    wake = np.zeros(len(steps), bool)
    for name, start, end, _ in sorted(spans, key=lambda span: span.start):
        before_end = steps <= end + preset.rule.lag * rate
        inside = (steps >= start) & before_end
        # A motion whose opening was cut off cannot be known.
        labels[inside] = names.index(name) if start >= 0 or name in POSES else IGNORED
        if preset.recipe.tuned and start >= 0:
            labels[inside & ~_committed(skeletons[1:], steps - float(start), name, end - start, rate)] = (
                NO_GESTURE
            )
        ages[inside] = (steps[inside] - start) / rate if start >= 0 else np.nan
        wake |= (steps >= start - preset.recipe.lead * rate) & before_end
    return Batch(np.stack([skeletons[:-1], skeletons[1:]], 1), labels, ages, wake, steps == 1)


def _committed(
    skeletons: Floats, elapsed: NDArray[np.floating], name: str, length: float, rate: float
) -> NDArray[np.bool_]:
    """The steps from which a gesture may be named. Labels begin while the hand is only getting ready."""
    begun = elapsed >= min(length / 4, (0.1 if name in POSES else 0.25) * rate)
    if name in ("pinch", "fist"):
        gap, palm = (np.linalg.norm(skeletons[:, a] - skeletons[:, b], axis=1) for a, b in _GAP_AND_PALM)
        begun &= gap < 0.8 * palm
    return np.logical_or.accumulate(begun)


def _stack(lanes: list[Batch]) -> Batch:
    return Batch(*map(np.stack, zip(*lanes, strict=True)))


def plain_batches(tracks: list[Track], names: list[str], preset: Preset, rng: Generator) -> Iterator[Batch]:
    """One epoch of the paper's: every gesture with its surroundings, and for each a second from anywhere.

    A detector that only saw segments cut exactly at the labels would judge each by its first frames and
    never change its mind, which fails in a stream.
    """
    pieces, second = [], round(preset.architecture.rate)
    for track in tracks:
        whole = _segment(track.skeletons, track.spans, names, preset)
        for _, start, end, _ in track.spans:
            before, after = rng.integers(second // 4, second, 2).tolist()
            anywhere = int(rng.integers(len(whole.wake)))
            for rows in (
                slice(max(0, int(start) - before), int(end) + after),
                slice(anywhere, anywhere + second),
            ):
                piece = Batch._make(array[rows] for array in whole)
                pieces.append(piece._replace(fresh=np.arange(len(piece.fresh)) == 0))
    shuffled = [pieces[at] for at in rng.permutation(len(pieces))]
    tape = [np.concatenate(arrays) for arrays in zip(*shuffled, strict=True)]
    lanes, steps = preset.recipe.lanes, preset.recipe.steps
    length = -(-len(tape[0]) // lanes)
    order = np.arange(lanes * length).reshape(lanes, length) % len(tape[0])
    for at in range(0, length, steps):
        batch = Batch(*(array[order[:, at : at + steps]] for array in tape))
        batch.fresh[:, 0] |= at == 0
        yield batch


def augmented_batches(
    tracks: list[Track], names: list[str], preset: Preset, rng: Generator
) -> Iterator[Batch]:
    """One epoch: as many steps as the tracks hold, in segments that were never performed quite so."""
    lanes, steps, rate = preset.recipe.lanes, preset.recipe.steps, preset.architecture.rate
    cutter = Cutter(tracks, rate, steps + 1, rng)
    total = sum(len(track.skeletons) for track in tracks) * rate / TRACK_HZ
    for _ in range(max(8, round(total / (lanes * steps)))):
        clips = [cutter.cut() for _ in range(lanes)]
        skeletons = augment.reshape(np.stack([clip.skeletons for clip in clips]), rate, rng)
        batch = _stack(
            [_segment(lane, clip.spans, names, preset) for lane, clip in zip(skeletons, clips, strict=True)]
        )
        augment.break_tracking(batch.windows, rng)
        # Most lanes keep their state, so that the network learns to run for longer than a segment.
        batch.fresh[:, 0] = rng.random(lanes) < 0.3
        batch.labels[~batch.fresh[:, 0], :4] = IGNORED
        yield batch
