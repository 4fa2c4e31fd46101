"""A video model: one ONNX file that holds the paper's clip graph, a card, and usually a causal step graph.

Pictures are bytes of shape (frames, height, width, 3), in OpenCV's colour order. The file's own graph takes a
clip's segments as `pictures` and gives `scores`, a probability per class.

The step graph is an ONNX model in the metadata, in Base64. It takes one picture and its state, which starts
as zeros. It gives `scores` and the next state. Its scores are a probability per gesture, then that of no
gesture, then that of the gesture being complete.
"""

import base64
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import onnxruntime

from handcue.errors import ModelError
from handcue.frames import Floats
from handcue.model import METADATA_KEY, open_graph
from handcue.pictures import Pixels
from handcue.video.clips import is_gesture
from handcue.video.stepper import Stepper
from handcue.video.stream import VideoStream

FORMAT = 1
STEP_KEY = "handcue.step"

_REMEDY = "Make one with `handcue train clips`."


@dataclass(frozen=True)
class VideoCard:
    """What the engine must know about the graphs.

    Attributes:
        classes: The names of the clip graph's scores. The step graph's are those that are gestures.
        rate: The step graph's steps per second.
    """

    classes: tuple[str, ...]
    rate: float

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "kind": "video", **asdict(self)})

    @classmethod
    def from_json(cls, text: str, path: Path) -> "VideoCard":
        try:
            fields = json.loads(text)
            if fields["kind"] != "video":
                raise ModelError(f"{path} is a {fields['kind']} model, not a video model. {_REMEDY}")
            if fields["format"] != FORMAT:
                raise ModelError(
                    f"{path} has video model format {fields['format']}, and this engine reads {FORMAT}. "
                    "Upgrade handcue."
                )
            if not 1 <= fields["rate"] <= 120:
                raise ValueError(fields["rate"])
            return cls(tuple(map(str, fields["classes"])), float(fields["rate"]))
        except (ValueError, LookupError, TypeError) as error:
            raise ModelError(f"{path} is not a HandCue model. {_REMEDY}") from error


class VideoModel:
    """It keeps no state, so streams and threads can share it.

    Attributes:
        gestures: The names that a stream may report.
        size: The width and height of the pictures that the graphs take.
        segments: The number of frames in a clip.
        streams: Whether the file has a step graph.
    """

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self._clip = open_graph(self.path)
        metadata = self._clip.get_modelmeta().custom_metadata_map
        self.card = VideoCard.from_json(metadata.get(METADATA_KEY, ""), self.path)
        self.gestures = tuple(filter(is_gesture, self.card.classes))
        self._check(self._clip, len(self.card.classes))
        self.segments: int = self._clip.get_inputs()[0].shape[0]
        self.size: tuple[int, int] = tuple(self._clip.get_inputs()[0].shape[2:0:-1])
        self.streams = STEP_KEY in metadata

    def classify(self, pictures: Pixels) -> Floats:
        """The probability of each class, from one clip's segments."""
        return np.asarray(self._clip.run(None, {"pictures": pictures})[0])

    def stream(self) -> VideoStream:
        """A new live stream, with every gesture enabled."""
        if not self.streams:
            raise ModelError(
                f"{self.path} can only score whole clips, because it has no streaming variant. "
                "Train it again with --streaming."
            )
        return VideoStream(Stepper(self._step), self.gestures, self.card.rate)

    @cached_property
    def _step(self) -> onnxruntime.InferenceSession:
        try:
            graph = base64.b64decode(self._clip.get_modelmeta().custom_metadata_map[STEP_KEY])
        except ValueError as error:
            raise ModelError(f"{self.path} has a damaged streaming variant. {_REMEDY}") from error
        session = open_graph(self.path, graph)
        self._check(session, len(self.gestures) + 2)
        return session

    def _check(self, session: onnxruntime.InferenceSession, scores: int) -> None:
        if session.get_inputs()[0].name != "pictures" or session.get_outputs()[0].shape != [scores]:
            raise ModelError(f"{self.path} has a graph that does not match its card. {_REMEDY}")
