"""The engine's output."""

from typing import Any, Literal, NamedTuple

Kind = Literal["gesture", "grab", "rotate"]
Phase = Literal["started", "updated", "performed", "ended", "cancelled"]
Hand = Literal["left", "right", "both"]


class Event(NamedTuple):
    """One step in the life of a gesture, a grab or a rotation. Times are on the stream's clock.

    A gesture is `started` (an early guess), then `cancelled`, or `performed` once and later `ended`.
    A grab or rotation is `started`, `updated`, then `ended` (let go) or `cancelled` (tracking lost).

    Attributes:
        name: The gesture; for a grab or rotation, `pinch` or `fist`.
        time: Capture time of the last frame that the decision used.
        start: The estimated start.
        end: The estimated end, on `ended`.
        confidence: Gestures, 0 to 1.
        strength: Grabs, 0 (open) to 1 (closed).
        position: A grab's anchor in tracking space.
        angle: Degrees turned since the hold began, clockwise as the user sees it.
        scale: The hands' distance over what it was when the hold began; 1 for one hand.
    """

    kind: Kind
    name: str
    phase: Phase
    hand: Hand | None
    time: float
    start: float
    end: float | None = None
    confidence: float | None = None
    strength: float | None = None
    position: tuple[float, float, float] | None = None
    angle: float | None = None
    scale: float | None = None

    def cut_short(self) -> "Event":
        """What closes this event's gesture, grab or rotation if nothing more will be heard of it."""
        performed = self.phase == "performed"
        return self._replace(phase="ended", end=self.time) if performed else self._replace(phase="cancelled")

    def as_dict(self) -> dict[str, Any]:
        """The fields that apply to this event, as JSON and the wire carry them."""
        fields = zip(self._fields, self, strict=True)
        return {key: value for key, value in fields if value is not None or key == "hand"}
