"""Draws the README's animation: the simulated hand, and what the engine makes of it.

python tools/animate.py [docs/images/demo.gif]
"""

import math
import sys
from pathlib import Path

import numpy as np
from PIL import Image

from handcue import JOINTS, Engine, Event, Frame, simulation
from handcue.explaining.canvas import Canvas, Point
from handcue.explaining.timeline import Timeline
from handcue.frames import FINGERS, SKELETON

GESTURES = ("thumbs_up", "swipe_left", "circle")
WIDTH, HEIGHT, RATE = 760, 300, 1000 / 60
LEFT, RIGHT, LANE = 450, 740, 48
CENTRE, PIXELS_PER_METRE, PITCH = np.array([0.15, 1.4, -0.38]), 720, math.radians(8)
TRAIL_SECONDS, CAPTION_SECONDS = 0.9, 1.3
BLOCK = (-22, -62), (22, -62), (22, 14), (-22, 14)

DIGITS = [[JOINTS.index(name) for name in SKELETON if name.startswith(each)] for each in ("thumb", *FINGERS)]
PALM = [JOINTS.index("wrist"), *(digit[0] for digit in DIGITS), JOINTS.index("wrist")]


def projected(points: np.ndarray) -> list[Point]:
    """As the user sees it."""
    x, y, z = (points - CENTRE).T
    up, near = y * math.cos(PITCH) - z * math.sin(PITCH), y * math.sin(PITCH) + z * math.cos(PITCH)
    size = PIXELS_PER_METRE / (1 - near)
    return list(zip(180 + x * size, 150 - up * size, strict=True))


def draw_hand(canvas: Canvas, frames: list[Frame]) -> None:
    recent = [frame for frame in frames if frame.time > frames[-1].time - TRAIL_SECONDS]
    canvas.line([projected(frame.right)[JOINTS.index("index_tip")] for frame in recent], "right", 2, 0.3)
    points = projected(frames[-1].right)
    canvas.shape([points[at] for at in PALM], "right", 0.2)
    canvas.line([points[at] for at in PALM], "right", 2.5)
    for digit in DIGITS:
        canvas.line([points[at] for at in digit], "right", 5)
        for at in digit:
            canvas.dot(*points[at], 2.5, "text")


def draw_block(canvas: Canvas, events: list[Event], now: float) -> None:
    """Something to hold, which the engine's events alone move and turn."""
    holds = [each for each in events if each.kind == "grab"]
    if now < holds[0].time - CAPTION_SECONDS:
        return
    latest = next((each for each in reversed(holds) if each.time <= now), holds[0])
    turned = next((each.angle for each in reversed(events) if each.kind == "rotate" and each.time <= now), 0)
    [(x, y)], angle = projected(np.array([latest.position])), math.radians(turned)
    cos, sin = math.cos(angle), math.sin(angle)
    corners = [(x + a * cos - b * sin, y + a * sin + b * cos) for a, b in BLOCK]
    held = latest.time <= now and latest.phase != "ended"
    canvas.shape(corners, "recognizer", 0.45 if held else 0.15)
    canvas.line([*corners, *corners[:2]], "recognizer", 2)


def draw_lanes(canvas: Canvas, timeline: Timeline, now: float) -> None:
    def x(time: float) -> float:
        return LEFT + (RIGHT - LEFT) * time / timeline.end

    past = timeline.between(0, now)
    for row, name in enumerate(GESTURES):
        floor, height = 92 + LANE * row, LANE - 12
        canvas.text(LEFT - 12, floor - height / 2, name, anchor="rm")
        canvas.line([(LEFT, floor), (RIGHT, floor)], "faint", opacity=0.3)
        threshold = floor - height * timeline.readings[0].threshold
        for left in range(LEFT, RIGHT - 3, 8):
            canvas.line([(left, threshold), (left + 3, threshold)], "faint", opacity=0.5)
        levels = [
            (each.time, each.scores[name].confidence if name in each.scores else 0) for each in past.readings
        ]
        curve = [(x(time), floor - height * level) for time, level in [(0, 0), *levels, (now, 0)]]
        canvas.shape(curve, "right", 0.2)
        canvas.line(curve[:-1], "right", 1.5)
        for event in past.performed:
            if event.name == name:
                canvas.dot(x(event.time), floor - height * event.confidence, 4, "text")
    canvas.text(LEFT - 12, 208, "grab", anchor="rm")
    canvas.line([(LEFT, 208), (RIGHT, 208)], "faint", opacity=0.3)
    for event in past.events:
        if event.kind == "grab" and event.time <= now:
            canvas.box(x(event.start), 203, x(event.time), 213, "right")


def caption(events: list[Event], now: float) -> str:
    for event in reversed([each for each in events if 0 <= now - each.time < CAPTION_SECONDS]):
        if event.kind == "rotate":
            return f"rotate {event.angle:+.0f} degrees"
        if event.kind == "grab" and event.phase == "started":
            return f"grab: {event.name}"
        if event.phase == "performed":
            return event.name
    return ""


def main(out: str = "docs/images/demo.gif") -> None:
    frames = simulation.chain(*map(simulation.perform, GESTURES), simulation.grab("pinch", twist=90))
    timeline = Timeline.of(Engine().stream(GESTURES), frames)
    stills = []
    for now in np.arange(0.05, timeline.end, 1 / RATE):
        canvas = Canvas(WIDTH, HEIGHT)
        draw_block(canvas, timeline.events, now)
        draw_hand(canvas, [frame for frame in frames if frame.time <= now])
        draw_lanes(canvas, timeline, now)
        canvas.text(16, 24, "Simulated hand", "faint")
        canvas.text(LEFT, 24, "The engine's confidence", "faint")
        canvas.text(LEFT - 12, 258, "event", "faint", anchor="rm")
        canvas.text(LEFT, 258, caption(timeline.events, now), "recognizer", 26)
        stills.append(canvas.image())
    palette = stills[-len(stills) // 8].quantize(24, Image.Quantize.MAXCOVERAGE)
    first, *others = (still.quantize(palette=palette, dither=Image.Dither.NONE) for still in stills)
    Path(out).parent.mkdir(parents=True, exist_ok=True)
    first.save(out, save_all=True, append_images=others, duration=round(1000 / RATE), loop=0, optimize=True)
    print(f"{out}: {len(stills)} frames, {Path(out).stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(*sys.argv[1:])
