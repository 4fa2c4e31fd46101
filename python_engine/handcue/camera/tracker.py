"""Pictures in, joints out. docs/landmarks.md gives the method, the conventions and the limits."""

import math
from typing import Literal

import cv2
import numpy as np

from handcue.camera import networks
from handcue.camera.following import Follower, Track
from handcue.camera.placement import Placement, distance
from handcue.camera.sides import choose_sides
from handcue.camera.views import POSES, View, ViewFinder
from handcue.errors import SettingError
from handcue.frames import MAX_METRES, MAX_TIME, RESTART_SECONDS, Floats, Frame, Side
from handcue.pictures import Lens, Picture

_LONGEST = 32_000  # pixels along a side; OpenCV warps no more


class HandTracker:
    """One camera stream's hands. Trackers share their networks, which the first of a process loads.

    Args:
        view: `first_person` for a camera that looks where the user does, `facing` for one that looks at
            the user. `auto` takes a camera for `facing` if it has no pose and sees the user's face.

    Attributes:
        landmarks: For each hand in the latest picture, MediaPipe's 21 landmarks in its pixels, shape (21, 2).
        carried: Those of the hands that the network has lost, and that optical flow follows for a moment.
        view: The view in force.
    """

    def __init__(self, view: View | Literal["auto"] = "auto") -> None:
        if view != "auto" and view not in POSES:
            raise SettingError(f"The view is {view!r}. Give auto, {' or '.join(POSES)}.")
        self._networks = networks.load()
        self._automatic = view == "auto"
        self.view: View = "first_person" if view == "auto" else view
        self.landmarks: dict[Side, Floats] = {}
        self.carried: set[Side] = set()
        self._finder, self._follower = ViewFinder(self._networks), Follower(self._networks)
        self._hands: dict[Side, Track] = {}
        self._placements: dict[Track, Placement] = {}
        self._time = -math.inf
        self._format: tuple[int, int, bool] | None = None

    def track(self, picture: Picture) -> Frame:
        """The hands in tracking space. A picture that is no later than the last has none.

        The frame is marked `recentered` if `auto` has changed its mind, since that turns the axes round.
        """
        _check(picture)
        time, pixels, pose, mirrored = picture.time, picture.pixels, picture.pose, picture.mirrored
        height, width = pixels.shape[:2]
        self.landmarks, self.carried = {}, set()
        if (width, height, mirrored) != self._format or time < self._time - RESTART_SECONDS:
            self._finder, self._follower = ViewFinder(self._networks), Follower(self._networks)
        elif time <= self._time:
            return Frame(time)
        self._time, self._format = time, (width, height, mirrored)

        lens = picture.lens or Lens.default(width, height)
        if mirrored:
            pixels, lens = np.asarray(cv2.flip(pixels, 1)), lens._replace(cx=width - lens.cx)
        tracks = self._follower.follow(time, pixels)
        frame = Frame(time)
        if self._automatic and tracks:
            if pose is None:
                self._finder.look(time, pixels, lens, distance(tracks[0].spots, lens))
            view = self._finder.view if pose is None else "first_person"
            if view != self.view:
                self.view, self._placements, frame.recentered = view, {}, True
        if self.view == "first_person":
            frame.head = pose
        if pose is None:
            pose = POSES[self.view]

        self._placements = {track: self._placements.get(track) or Placement() for track in tracks}
        self._hands = choose_sides(tracks, lens, self.view == "first_person", self._hands)
        for side, track in self._hands.items():
            setattr(frame, side, self._placements[track].place(time, track.spots, track.reading, lens, pose))
            x, y = track.spots.real, track.spots.imag
            self.landmarks[side] = np.array([width - x if mirrored else x, y], np.float32).T
        self.carried = {side for side, track in self._hands.items() if track.missed}
        return frame


def _check(picture: Picture) -> None:
    pixels, pose, lens = picture.pixels, picture.pose, picture.lens
    if not abs(picture.time) < MAX_TIME:
        raise SettingError(f"A picture's time is {picture.time}. Give its capture time in seconds.")
    if not (isinstance(pixels, np.ndarray) and pixels.dtype == np.uint8 and pixels.shape[2:] == (3,)):
        raise SettingError("A picture's pixels must be a NumPy array of uint8, shape (height, width, 3).")
    if not (pixels.size and max(pixels.shape) <= _LONGEST):
        raise SettingError(f"A picture's shape is {pixels.shape}. Give sides of 1 to {_LONGEST} pixels.")
    if lens and not (min(lens.fx, lens.fy) >= 1 and math.hypot(*lens) < 1e6):
        raise SettingError(f"A picture's lens is {tuple(lens)}. Give fx, fy, cx and cy in pixels.")
    if pose is not None and not (
        np.shape(pose) == (7,) and math.hypot(*pose) < MAX_METRES and 0.5 < math.hypot(*pose[3:]) < 2
    ):
        raise SettingError(
            "A picture's pose must be x, y, z in metres, then a unit quaternion qx, qy, qz, qw."
        )
