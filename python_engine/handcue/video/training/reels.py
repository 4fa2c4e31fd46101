"""Streams to train on, staged from trimmed takes: gestures between rests, and what only looks like one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handcue.frames import Floats
from handcue.pictures import Pixels
from handcue.video.footage import Footage, Times
from handcue.video.training.filming import Rng, film, look_around, sway, wander
from handcue.video.training.network import RATE
from handcue.video.training.takes import Takes

REEL_STEPS = 128

_DECOYS = 0.35  # the share of scenes that are staged to hold no gesture
_LINGER = 4  # steps for which a complete gesture goes on being named
_TREMOR_SECONDS = 0.25  # a resting hand drifts about in this much of its take


class Scene(NamedTuple):
    """Pictures, and for each the targets of the two outputs with their weights in the loss."""

    pictures: Pixels
    labels: NDArray[np.int64]
    label_weights: Floats
    complete: Floats
    complete_weights: Floats


def reel(takes: Takes, rng: Rng) -> Scene:
    """Random scenes, end to end."""
    scenes: list[Scene] = []
    while sum(len(scene.labels) for scene in scenes) < REEL_STEPS:
        footage, label, flip = takes.draw(int(rng.integers(len(takes))), rng)
        if label not in takes.gestures:
            shares = _played(footage, rng)
            scenes.append(_idle(takes, footage, shares, sway(len(shares), rng), flip, rng))
        elif rng.random() < _DECOYS:
            scenes.append(_decoy(takes, footage, rng))
        else:
            scenes.append(_gesture(takes, footage, takes.gestures.index(label), flip, rng))
    return Scene(*(np.concatenate(parts)[:REEL_STEPS] for parts in zip(*scenes, strict=True)))


def _played(footage: Footage, rng: Rng) -> Times:
    """Shares of the take, step by step, at another and uneven speed."""
    steps = np.clip(round(footage.seconds * RATE / np.exp(rng.uniform(-0.5, 0.75))), 3, REEL_STEPS // 2)
    elapsed = np.cumsum(np.exp(0.4 * wander(steps, 4, rng)[:, 0]))
    return np.asarray(elapsed / elapsed[-1])


def _resting(footage: Footage, steps: int, rng: Rng) -> Times:
    """Small shares of the take, to add to the place where the hand rests."""
    reach = min(0.1, _TREMOR_SECONDS / max(footage.seconds, _TREMOR_SECONDS)) * rng.random()
    return reach * (1 + wander(steps, 2, rng)[:, 0]) / 2


def _gesture(takes: Takes, footage: Footage, label: int, flip: bool, rng: Rng) -> Scene:
    played = _played(footage, rng)
    before, after = (
        int(rng.geometric(0.3)),
        int(rng.integers(3, 5) if rng.random() < 0.7 else rng.integers(6, 11)),
    )
    shares = np.concatenate([_resting(footage, before, rng), played, 1 - _resting(footage, after, rng)])
    head = sway(len(shares), rng)
    if before > 3:  # the head comes round to the hand
        head[:before] += look_around(before, rng) * np.linspace(1, 0, before)[:, None]
    if after > _LINGER:  # and looks away again
        away = after - _LINGER + 1
        head[-away:] += look_around(away, rng) * np.linspace(0, rng.random(), away)[:, None]

    since = np.arange(len(shares)) - before - len(played)  # steps since the take ended
    progress = np.concatenate([np.zeros(before), played, np.ones(after)])
    named = (progress > 0) & (since < _LINGER)
    return Scene(
        film(footage.at(shares), head, takes.size, flip, rng),
        np.where(named, label, len(takes.gestures)),
        np.where(named, progress, since != _LINGER).astype(np.float32),
        (named & (since >= 0)).astype(np.float32),
        # Somewhere in its last fifth a take comes to rest, and no label says where.
        ((progress < 0.8) | (since >= 0) & (since != _LINGER)).astype(np.float32),
    )


def _decoy(takes: Takes, footage: Footage, rng: Rng) -> Scene:
    """A resting hand seen from a moving head, or a hand that goes to and fro along its path."""
    steps = int(rng.integers(6, 18))
    if rng.random() < 0.6:
        shares, head = rng.random() + _resting(footage, steps, rng), look_around(steps, rng)
    else:
        reach = rng.uniform(0.05, 0.3)
        shares = rng.uniform(reach, 1 - reach) + reach * wander(steps, rng.uniform(1.5, 4), rng)[:, 0]
        head = sway(steps, rng)
    held = np.minimum(np.arange(steps + rng.integers(4)), steps - 1)  # stopping completes nothing
    return _idle(takes, footage, shares[held], head[held], rng.random() < 0.5, rng)


def _idle(takes: Takes, footage: Footage, shares: Times, head: Times, flip: bool, rng: Rng) -> Scene:
    ones = np.ones(len(shares), np.float32)
    pictures = film(footage.at(shares), head, takes.size, flip, rng)
    return Scene(pictures, np.full(len(shares), len(takes.gestures)), ones, 0 * ones, ones)
