"""Hand gestures for mixed reality: feed frames of hand joints, get events."""

from handcue.engine import Engine
from handcue.errors import HandCueError
from handcue.events import Event
from handcue.frames import JOINTS, Frame
from handcue.stream import Stream
from handcue.tuning import FiringRule, Gates
from handcue.version import __version__

__all__ = [
    "JOINTS",
    "Engine",
    "Event",
    "FiringRule",
    "Frame",
    "Gates",
    "HandCueError",
    "Stream",
    "__version__",
]
