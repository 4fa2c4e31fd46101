"""The shapes that the simulated hand takes, as joint angles."""

from typing import NamedTuple

# Degrees: the spread toward the little finger's side, then the bend of each joint from the base outward.
Digit = tuple[float, float, float, float]


class Shape(NamedTuple):
    thumb: Digit
    first: Digit  # The index finger.
    middle: Digit
    ring: Digit
    little: Digit


_THUMB_OUT = (-50, 10, 5, -20)
_THUMB_ACROSS = (-2, 50, 30, 5)

RELAXED = Shape((-40, 22, 12, -5), (-3, 12, 22, 12), (4, 15, 28, 15), (9, 18, 32, 15), (15, 18, 34, 20))
FLAT = Shape((-45, 10, 15, -10), (-7, -6, 8, 5), (0, -5, 7, 5), (6, -8, 10, 5), (17, -12, 18, 10))
SPREAD = Shape((-55, 20, 5, -15), (-8, -20, 8, 5), (9, -20, 10, 5), (20, -22, 6, 5), (40, -25, 10, 5))
REACHING = Shape((-38, 35, 8, -10), (-7, -5, 14, 8), (4, -8, 14, 8), (12, -8, 18, 8), (28, -2, 24, 10))
CLAW = Shape((-18, 45, 10, -5), (-6, 5, 35, 20), (4, 12, 40, 25), (10, 18, 48, 25), (17, 25, 45, 25))
BUNCHED = Shape((3, 32, 10, 0), (5, 55, 68, 35), (0, 55, 70, 35), (0, 52, 62, 35), (-6, 65, 58, 30))
FIST = Shape((-17, 33, 38, 25), (8, 70, 90, 50), (4, 72, 90, 50), (2, 72, 90, 50), (-3, 74, 85, 50))
POINTING = Shape((-15, 36, 28, 10), (1, 6, 6, 4), (7, 62, 85, 40), (4, 72, 92, 40), (-2, 75, 85, 45))
TAP_RAISED = Shape((-17, 32, 28, 15), (5, -3, 15, 8), (0, 60, 85, 40), (-3, 74, 85, 40), (-9, 70, 78, 40))
TAP_PRESSED = TAP_RAISED._replace(first=(5, 35, 25, 12))
PINCHED = Shape((-9, 41, 19, 0), (5, 51, 51, 25), (7, 62, 80, 40), (5, 68, 88, 40), (0, 68, 80, 45))
PINCH_OPEN = PINCHED._replace(thumb=(-30, 40, 10, -10), first=(-1, 0, 10, 5))

THUMBS_UP = Shape(_THUMB_OUT, (8, 72, 100, 45), (5, 78, 105, 45), (4, 78, 105, 45), (2, 76, 95, 45))
TWO = Shape(_THUMB_ACROSS, (-15, -5, 5, 3), (12, 0, 8, 3), (12, 52, 68, 35), (4, 78, 55, 35))
THREE = Shape(_THUMB_OUT, (-12, 0, 6, 3), (10, 10, 12, 5), (10, 52, 62, 35), (5, 70, 60, 35))
FOUR = Shape(_THUMB_ACROSS, (-14, 0, 5, 3), (3, -10, 7, 3), (14, -6, 7, 3), (30, 5, 10, 5))
OK = Shape((-14, 43, 18, 0), (-3, 55, 46, 25), (-3, 5, 12, 8), (4, -10, 10, 5), (17, -25, 17, 8))
OPEN = Shape(_THUMB_OUT, (-12, 6, 8, 5), (0, 8, 10, 5), (8, 5, 10, 5), (26, 0, 12, 5))
