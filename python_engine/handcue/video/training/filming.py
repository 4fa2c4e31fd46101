"""Augmentation: a take as another camera, on a moving head and in another light, would have seen it."""

import cv2
import numpy as np

from handcue.pictures import Pixels
from handcue.video.footage import Size, Times

Rng = np.random.Generator


def wander(steps: int, pace: float, rng: Rng, axes: int = 1) -> Times:
    """A smooth path, (steps, axes), through random points in -1 to 1 that lie about `pace` steps apart."""
    arrivals = np.cumsum(rng.uniform(0.5, 1.5, steps + 2) * pace) - 1.5 * pace
    points = rng.uniform(-1, 1, (steps + 2, axes))
    leg, share = np.divmod(np.interp(np.arange(steps), arrivals, np.arange(steps + 2)), 1)
    eased = (share**2 * (3 - 2 * share))[:, None]
    first = leg.astype(int)
    return np.asarray(points[first] * (1 - eased) + points[np.minimum(first + 1, steps + 1)] * eased)


def sway(steps: int, rng: Rng) -> Times:
    """The path of a head that is watching its hand: right and down as shares of the view, roll, and zoom."""
    return wander(steps, 5, rng, 4) * rng.uniform(0, 0.06) + rng.normal(0, rng.uniform(0, 0.008), (steps, 4))


def look_around(steps: int, rng: Rng) -> Times:
    """The path of a head that turns, nods or shakes."""
    reach = rng.uniform(0.1, 0.45) * rng.permutation([1, rng.random()])
    path: Times = wander(steps, rng.uniform(1.5, 9), rng, 4) * [*reach, *rng.uniform(0, 0.2, 2)]
    return path + sway(steps, rng)


def film(frames: list[Pixels], head: Times, size: Size, flip: bool, rng: Rng) -> Pixels:
    """`frames` at `size`, each seen from its row of `head`, with one random framing and colouring for all."""
    source, half = np.array(frames[0].shape[1::-1]), np.array(size) / 2
    span = np.exp(rng.uniform(-0.25, 0.15) + rng.uniform(-0.1, 0.1, 2))
    framing = np.array([*rng.uniform(-0.1, 0.1, 2), rng.uniform(-0.12, 0.12), 0])
    filmed = np.empty((len(frames), size[1], size[0], 3), np.uint8)
    for frame, (x, y, roll, zoom), out in zip(frames, head + framing, filmed, strict=True):
        turn = np.array([[np.cos(roll), -np.sin(roll)], [np.sin(roll), np.cos(roll)]])
        linear = turn * np.exp(zoom) * span * source / size * (-1 if flip else 1, 1)
        matrix = np.column_stack([linear, source * (0.5 + x, 0.5 + y) - linear @ half])
        cv2.warpAffine(frame, matrix, size, out, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REFLECT)
    return _recoloured(filmed, rng)


def _recoloured(frames: Pixels, rng: Rng) -> Pixels:
    """Hands and rooms come in every colour, and either may be the darker."""
    saturation = rng.uniform(0, 1.5)
    mixing = saturation * np.eye(3) + (1 - saturation) / 3
    if rng.random() < 0.3:
        mixing = rng.permutation(mixing)
    curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.uniform(-0.6, 0.6))
    if rng.random() < 0.15:
        curve = 255 - curve
    rows = cv2.transform(frames.reshape(-1, *frames.shape[2:]), mixing * rng.uniform(0.7, 1.2, (3, 1)))
    return np.asarray(cv2.LUT(rows, curve.astype(np.uint8)), np.uint8).reshape(frames.shape)
