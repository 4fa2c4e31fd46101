"""One connection's teaching: its private gestures, and the slow work that its requests call for."""

from collections.abc import Callable
from functools import lru_cache

from handcue import protocol
from handcue.engine import Engine
from handcue.errors import HandCueError, ProtocolError, TeachingError
from handcue.protocol import Message
from handcue.teaching.fit import Fit
from handcue.teaching.gesture import MAX_TAKES, Gesture, as_take
from handcue.teaching.repertoire import Repertoire, Taught, definition_of, fitted
from handcue.teaching.text import from_text, to_text

_MAX_PRIVATE, _MAX_FRAMES = 256, 200_000
_USUAL_BYTES = 400_000


@lru_cache(maxsize=_MAX_PRIVATE)
def _remembered(text: str) -> Taught:
    """Every headset that runs an app defines the same gestures, each time that it connects."""
    return fitted(from_text(text))


class Desk:
    """`answer` runs on a worker thread, while the connection's frames wait."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._private: dict[str, Taught] = {}
        self._shared: Repertoire | None = None
        self._combined = engine.library.repertoire
        self.stream = engine.stream_of(self.repertoire)

    def repertoire(self) -> Repertoire:
        """The engine's taught gestures, then this connection's."""
        shared = self._engine.library.repertoire
        if shared is not self._shared:
            self._shared, self._combined = shared, self._beside(shared, self._private)
        return self._combined

    @property
    def needs_packing(self) -> bool:
        """Whether the next frame would have to pack this connection's gestures, and hold up every other."""
        return bool(self._private) and "banks" not in vars(self.repertoire())

    def pack(self) -> None:
        _ = self.repertoire().banks

    def answer(self, message: Message) -> Message:
        tasks: dict[str, Callable[[Message], Message]] = {
            "teach": self._teach,
            "define": self._define,
            "forget": self._forget,
            "wrong": self._wrong,
        }
        try:
            reply = tasks[message["type"]](message)
        except ProtocolError as error:
            reply = protocol.error_message(error)
        except HandCueError as error:
            reply = protocol.error_message(ProtocolError("refused", str(error)))
        return protocol.acknowledging(reply, message)

    def _teach(self, message: Message) -> Message:
        listed = protocol.takes_of(message)[: MAX_TAKES + 1]
        takes = tuple(as_take(frames, f"Take {number}") for number, frames in enumerate(listed, 1))
        return self._learn(Gesture(protocol.field(message, "name", (str,), ""), takes), shared=False)

    def _wrong(self, message: Message) -> Message:
        gesture = self.stream.mistaken(protocol.field(message, "name", (str,)))
        return self._learn(gesture, shared=gesture.name not in self._private)

    def _define(self, message: Message) -> Message:
        text = protocol.field(message, "file", (str,), "")
        taught = _remembered(text) if len(text) < _USUAL_BYTES else _remembered.__wrapped__(text)
        self._keep(self._private | {definition_of(taught).name: taught})
        return {"type": "offer", "gestures": self.stream.gestures}

    def _forget(self, message: Message) -> Message:
        name = protocol.field(message, "name", (str,), "")
        if name not in self._private:
            raise TeachingError(f"This connection has no gesture of its own called {name!r:.80}.")
        self._keep({key: taught for key, taught in self._private.items() if key != name})
        return {"type": "offer", "gestures": self.stream.gestures}

    def _learn(self, gesture: Gesture, *, shared: bool) -> Message:
        fit = Fit(gesture)
        verdict = self._engine.judge(fit, self.repertoire())
        if shared:
            self._engine.library.add(fit)
        else:
            self._keep(self._private | {gesture.name: fit})
        fields = {
            "name": gesture.name,
            "file": to_text(gesture),
            "summary": verdict.summary,
            "warnings": verdict.warnings,
        }
        return {"type": "verdict", **fields}

    def _keep(self, private: dict[str, Taught]) -> None:
        gestures = [each.gesture for each in private.values() if isinstance(each, Fit)]
        frames = sum(len(take) for each in gestures for take in each.takes + each.counter_examples)
        if len(private) > _MAX_PRIVATE or frames > _MAX_FRAMES:
            raise TeachingError(
                f"A connection holds at most {_MAX_PRIVATE} gestures of its own, "
                f"with {_MAX_FRAMES:,} frames in all."
            )
        shared = self._engine.library.repertoire
        combined = self._beside(shared, private)
        combined.check(self._engine.model.card)
        self._private, self._shared, self._combined = private, shared, combined

    @staticmethod
    def _beside(shared: Repertoire, private: dict[str, Taught]) -> Repertoire:
        return Repertoire([*shared.taught.values(), *private.values()]) if private else shared
