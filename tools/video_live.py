"""Measures a streaming video model where trimmed clips do not: on a moving head, and in one long stream.

python tools/video_live.py DIR MODEL
"""

import math
import sys
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from handcue.evaluation.live import SLACK_SECONDS, LiveScores
from handcue.events import Event
from handcue.frames import Frame
from handcue.labelled import Recording, Span
from handcue.pictures import Picture, Pixels
from handcue.video.clips import find_clips, is_gesture
from handcue.video.evaluation import play
from handcue.video.model import VideoModel

Head = Callable[[float], tuple[float, float]]  # from progress, 0 to 1, to a view's place, -1 to 1 each way

VIEW = 0.65  # of the picture's width and height, so a pan crosses 54% of the view
HEADS: dict[str, Head] = {
    "turn right": lambda t: (2 * t - 1, 0),
    "turn left": lambda t: (1 - 2 * t, 0),
    "look down": lambda t: (0, 2 * t - 1),
    "look up": lambda t: (0, 1 - 2 * t),
    "shake": lambda t: (0.6 * math.sin(3 * math.tau * t), 0),
    "nod": lambda t: (0, 0.6 * math.sin(2 * math.tau * t)),
    "circle": lambda t: (math.cos(math.tau * t), math.sin(math.tau * t)),
}
REST_SECONDS = 2.0


def looked_at(pixels: Pixels, head: Head) -> Iterator[Picture]:
    """A still scene: a second at rest, a second and a half of `head`, and a rest again."""
    height, width = (round(side * VIEW) for side in pixels.shape[:2])
    for time in np.arange(0, 3.5, 0.1):
        x, y = (np.array(head(np.clip((time - 1) / 1.5, 0, 1))) + 1) / 2
        top, left = int(y * (pixels.shape[0] - height)), int(x * (pixels.shape[1] - width))
        yield Picture(time, pixels[top : top + height, left : left + width])


def unbroken(model: VideoModel, takes: list[tuple[str, list[Picture]]]) -> tuple[Recording, list[Event]]:
    """Every take in one stream that never finishes, with its first and last pictures held for a rest."""
    stream, events, spans, now = model.stream(), [], [], 0.0
    for index in np.random.default_rng(0).permutation(len(takes)):
        label, pictures = takes[index]
        start, end = now + REST_SECONDS, now + REST_SECONDS + pictures[-1].time
        if is_gesture(label):
            spans.append(Span(label, start, end))
        times = [start + picture.time for picture in pictures]
        for time in np.arange(now, now := end + REST_SECONDS, 1 / 30):
            events += stream.feed(
                Picture(float(time), pictures[max(np.searchsorted(times, time) - 1, 0)].pixels)
            )
    return Recording("", [Frame(0), Frame(now)], spans), [event._replace(hand="right") for event in events]


def main(root: Path, path: Path) -> None:
    model = VideoModel(path)
    takes = [(clip.label, list(clip.pictures())) for clip in find_clips(root, "test")]
    for name, head in HEADS.items():
        played = (play(model, looked_at(pictures[len(pictures) // 2].pixels, head)) for _, pictures in takes)
        print(f"{name}: {LiveScores.of(played).false.total()} events in {len(takes)} scenes", flush=True)
    recording, events = unbroken(model, takes)
    for extra in (0.0, 0.5):
        spans = [span._replace(end=span.end + extra) for span in recording.spans]
        scores = LiveScores.of([(replace(recording, spans=spans), events)])
        counts = f"{scores.right.total()} right, {scores.false.total()} false"
        print(f"one stream, by {SLACK_SECONDS + extra} s after the end: {counts}, F1 {scores.f1:.3f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
