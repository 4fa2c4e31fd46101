"""Hand gestures for mixed reality: feed frames of hand joints, get events."""

from handcue.client import Client
from handcue.engine import Engine
from handcue.errors import HandCueError
from handcue.events import Event
from handcue.frames import JOINTS, Frame
from handcue.pictures import Lens, Picture
from handcue.recordings import read_recording, write_recording
from handcue.server import Server
from handcue.sources import read_source
from handcue.stream import Stream
from handcue.teaching.gesture import Limits
from handcue.teaching.verdict import Verdict
from handcue.tuning import FiringRule, Gates
from handcue.version import __version__

__all__ = [
    "JOINTS",
    "Client",
    "Engine",
    "Event",
    "FiringRule",
    "Frame",
    "Gates",
    "HandCueError",
    "Lens",
    "Limits",
    "Picture",
    "Server",
    "Stream",
    "Verdict",
    "__version__",
    "read_recording",
    "read_source",
    "write_recording",
]
