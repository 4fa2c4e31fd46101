"""The slow half of a camera stream: from a picture to hands, or to a video model's events."""

from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Literal, NamedTuple

from handcue.errors import needing
from handcue.events import Event
from handcue.frames import Frame
from handcue.pictures import Picture

if TYPE_CHECKING:
    from handcue.camera.tracker import HandTracker
    from handcue.video.model import VideoModel

View = Literal["auto", "first_person", "facing"]


@cache
def camera_installed() -> bool:
    """Whether the `camera` extra is there. Importing it would slow the engine's start."""
    return all(find_spec(name) for name in ("cv2", "ai_edge_litert"))


class Sight(NamedTuple):
    """What came of one picture."""

    frame: Frame | None
    events: list[Event]


class Eye:
    """With a video model, pictures go to that. Without one, they go to the hand tracker."""

    def __init__(self, video: "VideoModel | None" = None, view: View = "auto") -> None:
        self._video = video and video.stream()
        self._gestures = frozenset(video.gestures if video else ())
        self.tracker: HandTracker | None = None
        if not video:
            with needing("camera"):
                from handcue.camera import tracker
            self.tracker = tracker.HandTracker(view)

    def look(self, picture: Picture, sensitivity: float = 0.5) -> Sight:
        if not self._video:
            return Sight(self.tracker.track(picture) if self.tracker else None, [])
        self._video.configure(self._gestures, sensitivity)
        return Sight(None, self._video.feed(picture))

    def finish(self) -> Sight:
        return Sight(None, self._video.finish() if self._video else [])


def joints_of(source: Iterable[Frame | Picture], view: View = "auto") -> Iterable[Frame]:
    """Frames as they are, and pictures as the hands that they show."""
    eye = None
    tracked: list[Frame] = []
    for each in source:
        if isinstance(each, Frame):
            yield each
            continue
        eye = eye or Eye(view=view)
        if frame := eye.look(each).frame:
            if frame.recentered:  # the tracker has found the user's face, and turned its axes round
                tracked, frame.recentered = [], False
            tracked.append(frame)
    yield from tracked
