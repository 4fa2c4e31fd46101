"""A timeline as a picture: the stages, a lane for each gesture that stirred, and the reasons below."""

import math
from collections import defaultdict

from PIL import Image

from handcue.events import Hand
from handcue.explaining.canvas import Canvas, Point
from handcue.explaining.investigator import NEAR
from handcue.explaining.timeline import Timeline
from handcue.frames import SIDES

_WIDTH, _MARGIN, _LEFT = 1280, 24, 170
_RIGHT = _WIDTH - _MARGIN
_LINE, _STRIP, _LANE = 22, 22, 54
_MAX_LANES, _MAX_REASONS = 40, 40
_LULL_SECONDS = 0.1
_LEGEND = {
    "left": "left hand",
    "right": "right hand",
    "both": "both hands",
    "recognizer": "recognizer awake",
    "detector": "detector only",
    "system": "system gesture",
}


def draw(timeline: Timeline, title: str) -> Image.Image:
    return _Drawing(timeline, title).canvas.image()


class _Drawing:
    def __init__(self, timeline: Timeline, title: str) -> None:
        self._timeline = timeline
        self._seconds = max(timeline.end - timeline.start, 0.1)
        self._numbered = list(enumerate(timeline.misses, 1))
        self._curves: dict[str, dict[Hand, list[list[Point]]]] = defaultdict(lambda: defaultdict(list))
        self._thresholds: dict[str, float] = {}
        names, summary = self._trace()[:_MAX_LANES], timeline.summary()
        top = 84 + _LINE * len(summary)
        lanes = top + 4 * _STRIP + 6
        bottom = lanes + _LANE * len(names)
        reasons = min(max(len(timeline.misses), 1), _MAX_REASONS + 1)
        self.canvas = Canvas(_WIDTH, bottom + 70 + _LINE * reasons)

        self.canvas.text(_MARGIN, 30, _cut(title, 100), size=20)
        for row, sentence in enumerate(summary):
            self.canvas.text(_MARGIN, 58 + _LINE * row, sentence, "faint")
        self._axis(top, bottom)
        self._strips(top + 4)
        for row, name in enumerate(names):
            self._lane(name, lanes + _LANE * (row + 1))
        self._legend(bottom + 26)
        self._reasons(bottom + 62)

    def _x(self, time: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * min(1, max(0, time - self._timeline.start) / self._seconds)

    def _trace(self) -> list[str]:
        """Gather the curves. Returns the gestures that deserve a lane, in the order in which they stirred."""
        stirred = [(each.start, each.name) for each in self._timeline.performed]
        stirred += [(each.start, each.name) for each in self._timeline.misses if each.name]
        for reading in self._timeline.readings:
            for name, score in reading.scores.items():
                runs = self._curves[name][reading.hand]
                if not runs or reading.time - runs[-1][-1][0] > _LULL_SECONDS:
                    runs.append([])
                runs[-1].append((reading.time, score.confidence))
                self._thresholds[name] = reading.threshold
                if score.confidence >= NEAR * reading.threshold:
                    stirred.append((reading.time, name))
        return list(dict.fromkeys(name for _, name in sorted(stirred)))

    def _axis(self, top: int, bottom: int) -> None:
        unit = 10 ** math.floor(math.log10(self._seconds / 14))
        step = next(unit * each for each in (1, 2, 5, 10) if self._seconds / (unit * each) <= 14)
        self.canvas.box(_LEFT, top, _RIGHT, bottom, "panel")
        for tick in range(math.ceil(self._timeline.start / step), math.floor(self._timeline.end / step) + 1):
            x = self._x(tick * step)
            self.canvas.line([(x, top), (x, bottom)], "line")
            self.canvas.text(x, top - 10, f"{tick * step:.12g} s", "faint", 12, "mm")

    def _strips(self, top: int) -> None:
        def bar(row: float, start: float, end: float, colour: str, height: int = _STRIP - 10) -> None:
            y = top + _STRIP * row
            self.canvas.box(self._x(start), y + 5, self._x(end), y + 5 + height, colour)

        labels = ("left hand", "left"), ("right hand", "right"), ("grabs", "faint"), ("nothing seen", "faint")
        for row, (label, colour) in enumerate(labels):
            self.canvas.text(_MARGIN, top + _STRIP * (row + 0.5), label, colour)
        for row, side in enumerate(SIDES):
            for start, end, stage in self._timeline.spans(side):
                if stage != "untracked":
                    bar(row, start, end, stage)
        for event in self._timeline.events:
            if event.kind == "grab" and event.phase in ("ended", "cancelled"):
                bar(2 if event.hand == "left" else 2.3, event.start, event.time, event.hand or "text", 6)
        for number, miss in self._numbered:
            if not miss.name:
                y = top + _STRIP * 3.5
                self.canvas.line([(self._x(miss.start), y), (self._x(miss.end), y)], "miss", 2)
                self._badge(self._x((miss.start + miss.end) / 2), y, number)

    def _lane(self, name: str, floor: int) -> None:
        def y(confidence: float) -> float:
            return floor - confidence * (_LANE - 12)

        self.canvas.text(_MARGIN, y(0.5), _cut(name, 15))
        self.canvas.line([(_LEFT, floor), (_RIGHT, floor)], "line")
        if threshold := self._thresholds.get(name):
            self.canvas.text(_LEFT - 5, y(threshold), f"{threshold:.2f}", "faint", 11, "rm")
            for x in range(_LEFT, _RIGHT, 9):
                self.canvas.line([(x, y(threshold)), (x + 4, y(threshold))], "faint", opacity=0.5)
        for hand, runs in self._curves[name].items():
            for run in runs:
                points = [
                    (self._x(time), y(level)) for time, level in ((run[0][0], 0), *run, (run[-1][0], 0))
                ]
                self.canvas.shape(points, hand, 0.2)
                self.canvas.line(points, hand, 1.5)
        for event in self._timeline.performed:
            if event.name == name:
                self.canvas.dot(self._x(event.time), y(event.confidence or 0), 5, "text")
        for number, miss in self._numbered:
            if miss.name == name:
                self._badge(min(self._x(miss.end) + 13, _RIGHT), y(miss.peak or 0.5), number)

    def _badge(self, x: float, y: float, number: int | str) -> None:
        self.canvas.dot(x, y, 9, "miss")
        self.canvas.text(x, y, str(number), "page", 12, "mm")

    def _legend(self, y: int) -> None:
        x = _LEFT
        for colour, label in _LEGEND.items():
            self.canvas.box(x, y - 4, x + 14, y + 4, colour)
            self.canvas.text(x + 20, y, label, "faint", 12)
            x += 44 + 6 * len(label)
        self.canvas.dot(x + 5, y, 5, "text")
        self.canvas.text(x + 16, y, "fired", "faint", 12)
        self.canvas.text(x + 64, y, "- - -  threshold", "faint", 12)

    def _reasons(self, top: int) -> None:
        for number, miss in self._numbered[:_MAX_REASONS]:
            y = top + _LINE * (number - 1)
            self._badge(_MARGIN + 9, y, number)
            self.canvas.text(_LEFT - 12, y, f"{miss.start:.2f} s", "faint", anchor="rm")
            self.canvas.text(_LEFT, y, miss.hand or "", miss.hand or "text")
            self.canvas.text(_LEFT + 50, y, _cut(miss.name or "", 15))
            self.canvas.text(_LEFT + 180, y, miss.text)
        if not self._numbered:
            self.canvas.text(_LEFT, top, "No near misses.")
        elif (more := len(self._numbered) - _MAX_REASONS) > 0:
            hint = f"And {more} more. Zoom in with --start and --end."
            self.canvas.text(_LEFT, top + _LINE * _MAX_REASONS, hint, "faint")


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 2]}..."
