"""The training clips, with their labels and mirror images."""

import re
from collections.abc import Iterable

from handcue.video.clips import Clip, is_gesture
from handcue.video.footage import Footage, Size
from handcue.video.options import Flip
from handcue.video.training.filming import Rng
from handcue.vocabulary import mirrored

_MARGIN = 1.25  # frames are kept this much larger than the network's, so that a crop stays sharp


def mirror_class(label: str, classes: Iterable[str], flip: Flip) -> str | None:
    """The class that a mirror turns `label` into, or None if it is not to be flipped."""

    def key(name: str) -> str:
        return re.sub("(counter|anti)[ _-]?(?=clockwise)", "counter", name.lower())

    opposite = re.sub(
        "(counter)?clockwise",
        lambda word: "clockwise" if word[1] else "counterclockwise",
        key(mirrored(label)),
    )
    if flip == Flip.none:
        return None
    if opposite == key(label):
        return label if flip == Flip.all or not is_gesture(label) else None
    return next((name for name in classes if key(name) == opposite), None)


class Takes:
    def __init__(self, clips: Iterable[Clip], size: Size, flip: Flip) -> None:
        self.size = size
        self.footage = [Footage(clip, (round(size[0] * _MARGIN), round(size[1] * _MARGIN))) for clip in clips]
        self.classes = sorted({footage.clip.label for footage in self.footage})
        self.gestures = list(filter(is_gesture, self.classes))
        self._mirrors = {label: mirror_class(label, self.classes, flip) for label in self.classes}

    def __len__(self) -> int:
        return len(self.footage)

    def draw(self, index: int, rng: Rng) -> tuple[Footage, str, bool]:
        """A take, its label, and whether it must be flipped to deserve that label."""
        footage = self.footage[index]
        mirror = self._mirrors[footage.clip.label]
        return (
            (footage, mirror, True) if mirror and rng.random() < 0.5 else (footage, footage.clip.label, False)
        )
