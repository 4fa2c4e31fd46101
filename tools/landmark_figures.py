"""Prints the table of docs/landmarks.md: how the hand tracker agrees with MediaPipe Hands.

    python tools/landmark_figures.py DATA [PART...]

Each video set in DATA holds mediapipe_landmarks.npz, which maps a clip's path to MediaPipe's landmarks for
one hand: (frames, 21, 3), x and y as fractions of the picture, NaN where it found none.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np

from handcue.camera.tracker import HandTracker
from handcue.camera.videos import read_video

PARTS = ("egogestar/test", "egogestar/train", "egogestar/no_gesture", "webcam_signs")


def tally(clip: Path, reference: np.ndarray, view: str) -> Counter:
    """Counts of frames, and the sum of the distances from the reference to the nearer tracked hand."""
    tracker, counts = HandTracker(), Counter()
    for picture, theirs in zip(read_video(clip), reference, strict=True):
        tracker.track(picture)
        hands, known = tracker.landmarks, bool(np.isfinite(theirs).all())
        counts.update(frames=1, theirs=int(known), ours=int(bool(hands)))
        counts.update(uncarried=int(hands.keys() > tracker.carried))
        counts.update(right=int("right" in hands), view=int(bool(hands) and tracker.view == view))
        if hands and known:
            height, width = picture.pixels.shape[:2]
            apart = np.linalg.norm(np.array([*hands.values()]) - theirs[:, :2] * (width, height), axis=2)
            counts.update(both=1, distance=apart.mean(1).min() / width)
    return counts


def row(data: Path, part: str) -> str:
    name, _, prefix = part.partition("/")
    view = "facing" if name == "webcam_signs" else "first_person"
    with np.load(data / name / "mediapipe_landmarks.npz") as references:
        clips = [clip for clip in references if clip.startswith(prefix)]
        n = sum((tally(data / name / clip, references[clip], view) for clip in clips), Counter())
    cells = (
        f"`{part}`",
        f"{n['frames']:,}",
        f"{n['theirs']:,}",
        f"{n['ours']:,} ({n['ours'] / n['theirs']:.1%})",
        f"{n['uncarried'] / n['theirs']:.1%}",
        f"{n['both'] / n['theirs']:.1%}",
        f"{n['distance'] / n['both']:.2%}",
        f"{n['view'] / n['ours']:.1%}",
        f"{n['right'] / n['ours']:.1%}",
    )
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    print("| Clips | Frames | MediaPipe | Found | Not carried | Shared | Distance | View | Right hand |")
    print("|---" * 9 + "|")
    for part in sys.argv[2:] or PARTS:
        print(row(Path(sys.argv[1]), part), flush=True)
