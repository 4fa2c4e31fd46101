"""Finds up to two hands and follows them across pictures, running the networks as seldom as will do."""

import math

from handcue.camera.crops import Crop
from handcue.camera.flow import Patch
from handcue.camera.networks import Networks, Reading
from handcue.frames import Side
from handcue.pictures import Pixels

_PALM = 0.4  # a palm this probable is worth reading
_NEW, _KEPT = 0.6, 0.3  # the presence that begins a track, and that continues one
_SURE = 0.8
_CARRY_SECONDS = 0.25  # how long flow alone may stand in for a hand that the network does not see
_RIGID, _REST_SECONDS = 0.03, 0.075  # a hand under this strain is not read again so soon
_SEARCH_SECONDS = (0.06, 0.3)  # between searches, with no hand in view and with one
_CONVICTION, _DOUBT = 12.0, 2.0  # log-odds: the most that a side gathers, and what overturns it


class Track:
    """One hand, for as long as it is followed."""

    def __init__(self, time: float, pixels: Pixels, reading: Reading) -> None:
        self.side: Side = "right" if reading.rightness > 0.5 else "left"
        self.rightness = 0.0
        self.time, self._velocity, self.carried = time, 0j, False
        self.accept(time, pixels, reading)

    @property
    def crop(self) -> Crop:
        return Crop.around_hand(self.spots)

    def accept(self, time: float, pixels: Pixels, reading: Reading) -> None:
        self.reading, self.spots, self.read_at, self.missed = reading, reading.spots, time, False
        self._patch = Patch(pixels, reading.spots)
        odds = math.log((reading.rightness + 0.05) / (1.05 - reading.rightness)) * reading.presence
        self.rightness = min(_CONVICTION, max(-_CONVICTION, self.rightness + odds))

    def advance(self, time: float, pixels: Pixels, networks: Networks) -> None:
        elapsed, before = time - self.time, self.spots
        guess = before + self._velocity * min(elapsed, 0.1)
        move = self._patch.find(pixels, guess)
        self.time, self.spots, self.carried = time, move.spots if move else guess, move is not None
        resting = self.reading.presence > _SURE and time - self.read_at < _REST_SECONDS and not self.missed
        if not (move and move.strain < _RIGID and resting):
            reading = networks.read(pixels, self.crop)
            if reading.presence > _KEPT:
                self.accept(time, pixels, reading)
            else:
                self.missed = True
                if move:
                    self._patch = Patch(pixels, self.spots)
        self._velocity = (
            complex((move.spots - before if move else (self.spots - before) / 2).mean()) / elapsed
        )

    @property
    def visible(self) -> bool:
        return not self.missed or self.carried


class Follower:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._tracks: list[Track] = []
        self._searched = -math.inf

    def follow(self, time: float, pixels: Pixels) -> list[Track]:
        """The hands in an unmirrored picture, each on a side of its own. Time must increase."""
        self._tracks = [
            track for track in self._tracks if time - track.read_at < _CARRY_SECONDS or not track.missed
        ]
        for track in self._tracks:
            track.advance(time, pixels, self._networks)
        self._merge()
        seen = sum(not track.missed for track in self._tracks)
        if seen < 2 and time - self._searched >= _SEARCH_SECONDS[seen]:
            self._searched = time
            self._search(time, pixels)
        self._choose_sides()
        return [track for track in self._tracks if track.visible]

    def _merge(self) -> None:
        if len(self._tracks) == 2 and self._tracks[0].crop.overlaps(self._tracks[1].crop):
            self._tracks = [
                max(
                    self._tracks,
                    key=lambda track: (not track.missed, track.rightness * (track.reading.rightness - 0.5)),
                )
            ]

    def _search(self, time: float, pixels: Pixels) -> None:
        for crop in self._networks.palms(pixels, Crop.whole(pixels), _PALM):
            seen = [track for track in self._tracks if not track.missed]
            if len(seen) == 2 or any(track.crop.overlaps(crop) for track in seen):
                continue
            reading = self._networks.read(pixels, crop)
            if reading.presence < _KEPT:
                continue
            crop = Crop.around_hand(reading.spots)
            reading = self._networks.read(pixels, crop)  # a palm's crop is too rough to trust
            if reading.presence < _NEW or any(track.crop.overlaps(crop) for track in seen):
                continue
            missing = [track for track in self._tracks if track.missed]
            nearest = min(missing, key=lambda track: abs(track.crop.centre - crop.centre), default=None)
            if nearest and abs(nearest.crop.centre - crop.centre) < abs(crop.edge):
                nearest.accept(time, pixels, reading)
            else:
                self._tracks = [*seen, *missing][:1] + [Track(time, pixels, reading)]

    def _choose_sides(self) -> None:
        if not self._tracks:
            return
        surest, *others = sorted(self._tracks, key=lambda track: -abs(track.rightness))
        if abs(surest.rightness) > _DOUBT:
            surest.side = "right" if surest.rightness > 0 else "left"
        for other in others:
            other.side = "left" if surest.side == "right" else "right"
