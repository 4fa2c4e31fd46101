"""A skeleton model: one ONNX file that holds the step graph and its card.

The graph takes `window` (hands, 2, 20, 3) and `state` (hands, width). It gives `next_state`, and `scores`:
a probability per class, then that of no gesture, then the gesture's age in seconds; all zero while the
recognizer sleeps. A fresh state is the four `Gates` followed by zeros.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import asdict, astuple, dataclass
from functools import lru_cache
from pathlib import Path
from threading import get_ident
from typing import Any

import numpy as np
import onnxruntime

from handcue.errors import ModelError
from handcue.frames import SKELETON, Floats
from handcue.tuning import FiringRule, Gates

BUILT_IN_MODEL = Path(__file__).parent / "models" / "builtin.onnx"
METADATA_KEY = "handcue"
FORMAT = 1
NO_GESTURE, AGE = -2, -1  # places in a row of scores


@dataclass(frozen=True)
class Card:
    """What the engine must know about a graph.

    Attributes:
        classes: The names of its outputs, for a right hand.
        gestures: The names that may be reported. A class outside them is only a left hand's mirror image.
        rate: Steps per second.
    """

    classes: tuple[str, ...]
    gestures: tuple[str, ...]
    rate: float
    gates: Gates
    rule: FiringRule

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "kind": "skeleton", **asdict(self)})

    @classmethod
    def from_json(cls, text: str, path: Path) -> "Card":
        try:
            fields = json.loads(text)
            if fields["kind"] != "skeleton":
                raise ModelError(f"{path} is a {fields['kind']} model, and this needs one for joints.")
            if fields["format"] != FORMAT:
                raise ModelError(
                    f"{path} has model format {fields['format']}, and this engine reads {FORMAT}. "
                    "Upgrade handcue."
                )
            return cls(
                tuple(fields["classes"]),
                tuple(fields["gestures"]),
                float(fields["rate"]),
                Gates(**fields["gates"]),
                FiringRule(**fields["rule"]),
            )
        except (ValueError, LookupError, TypeError) as error:
            raise ModelError(f"{path} is not a HandCue model. Make one with `handcue train`.") from error


def open_graph(path: Path, graph: bytes | None = None) -> onnxruntime.InferenceSession:
    """The file's graph on one thread, or else a `graph` that the file held."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(graph or path.read_bytes(), options, ["CPUExecutionProvider"])
    except OSError as error:
        raise ModelError(f"Cannot read the model {path}: {error.strerror}. Check the path.") from error
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise ModelError(f"{path} is damaged or not an ONNX file. Make one with `handcue train`.") from error


def is_video_model(path: Path) -> bool:
    return '"kind": "video"' in open_graph(path).get_modelmeta().custom_metadata_map.get(METADATA_KEY, "")


class Model:
    """Steps any number of hands in one call. It keeps no state, so streams can share it."""

    def __init__(self, path: str | Path = BUILT_IN_MODEL) -> None:
        path = Path(path)
        self._session = open_graph(path)
        self.card = Card.from_json(
            self._session.get_modelmeta().custom_metadata_map.get(METADATA_KEY, ""), path
        )
        inputs, outputs = self._session.get_inputs(), self._session.get_outputs()
        ports = [port.name for port in inputs + outputs]
        if (
            ports != ["window", "state", "scores", "next_state"]
            or outputs[0].shape[1] != len(self.card.classes) + 2
        ):
            raise ModelError(
                f"{path} has a graph that does not match its card. Make it again with `handcue train`."
            )
        self._state_width = inputs[1].shape[1]
        self._buffers = lru_cache(maxsize=16)(self._bind)

    def fresh_state(self) -> Floats:
        """The state of one hand that has just come into view."""
        state = np.zeros(self._state_width, np.float32)
        state[:4] = astuple(self.card.gates)
        return state

    def step(self, windows: Sequence[Floats], states: Collection[Floats]) -> list[list[float]]:
        """Each hand's scores. Its state is updated in place."""
        binding, scores, rows = self._buffers(len(windows), get_ident())
        for (window_in, state_in, _), window, state in zip(rows, windows, states, strict=True):
            window_in[...], state_in[...] = window, state
        self._session.run_with_iobinding(binding)
        for (_, _, state_out), state in zip(rows, states, strict=True):
            state[...] = state_out
        return scores.tolist()  # type: ignore[no-any-return]

    def _bind(self, hands: int, _thread: int) -> tuple[Any, Floats, list[tuple[Floats, Floats, Floats]]]:
        """Arrays that the graph reads and writes directly, which saves a fifth of a step."""
        windows = np.zeros((hands, 2, len(SKELETON), 3), np.float32)
        states, next_states = np.zeros((2, hands, self._state_width), np.float32)
        scores = np.zeros((hands, len(self.card.classes) + 2), np.float32)
        binding = self._session.io_binding()
        for bind, name, array in (
            (binding.bind_input, "window", windows),
            (binding.bind_input, "state", states),
            (binding.bind_output, "scores", scores),
            (binding.bind_output, "next_state", next_states),
        ):
            bind(name, "cpu", 0, np.float32, array.shape, array.ctypes.data)
        return binding, scores, list(zip(windows, states, next_states, strict=True))
