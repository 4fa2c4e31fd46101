"""Follows up to two hands across pictures, running the landmark network as seldom as will do."""

import math

from handcue.camera.crops import Crop
from handcue.camera.flow import Patch
from handcue.camera.networks import Networks, Reading
from handcue.camera.search import Search
from handcue.pictures import Pixels

_KEPT = 0.15  # the presence that continues a track
_MISSED_SECONDS = 0.25  # how long a track outlives its last reading

# Flow alone moves a hand whose reading had this presence and is this recent, up to this strain.
_RESTS = ((0.8, 0.075, 0.03), (0.5, 0.15, 0.015))

_COAST_SECONDS = 0.1  # the furthest that a velocity is extrapolated
_MEMORY = 12.0  # readings over which a hand's side is judged


class Track:
    """One hand, for as long as it is followed.

    Attributes:
        reading: The network's latest, made at `read_at`.
        spots: Its landmarks, moved to where the hand is now.
        missed: The network looked for the hand in the latest picture and did not see it.
        visible: The network or the flow accounts for it in that picture.
        rightness: The log-odds that it is a right hand, as a mean of its recent readings.
    """

    def __init__(self, time: float, pixels: Pixels, reading: Reading) -> None:
        self.rightness = self._weight = 0.0
        self._time, self._velocity = time, 0j
        self.accept(time, pixels, reading)

    def accept(self, time: float, pixels: Pixels, reading: Reading) -> None:
        self.reading, self.read_at, self.missed, self.visible = reading, time, False, True
        self.spots, self.crop = reading.spots, Crop.around_hand(reading.spots)
        self._patch = Patch(pixels, self.spots, self.crop)
        odds = math.log((reading.rightness + 0.05) / (1.05 - reading.rightness))
        self._weight = min(_MEMORY, self._weight + reading.presence)
        self.rightness += (odds - self.rightness) * reading.presence / self._weight

    def advance(self, time: float, pixels: Pixels, networks: Networks) -> None:
        elapsed, before = time - self._time, self.spots
        guess = self.crop.centre + self._velocity * min(elapsed, _COAST_SECONDS)
        move = self._patch.find(pixels, guess)
        shift = (move.centre if move else guess) - self.crop.centre
        self._time, self.spots, self.crop = time, before + shift, self.crop.moved(shift)
        if self.missed or not move or not self._unchanged(move.strain):
            reading = networks.read(pixels, self.crop)
            if reading.presence > _KEPT:
                self.accept(time, pixels, reading)
            else:
                self.missed, self.visible = True, move is not None
                if move:
                    self._patch = Patch(pixels, self.spots, self.crop)
        self._velocity = (shift if move else complex((self.spots - before).mean()) / 2) / elapsed

    def _unchanged(self, strain: float) -> bool:
        return any(
            self.reading.presence > presence and self._time - self.read_at < seconds and strain < limit
            for presence, seconds, limit in _RESTS
        )


class Follower:
    def __init__(self, networks: Networks) -> None:
        self._networks, self._search = networks, Search(networks)
        self._tracks: list[Track] = []

    def follow(self, time: float, pixels: Pixels) -> list[Track]:
        """The hands in an unmirrored picture. Time must increase."""
        for track in self._tracks:
            track.advance(time, pixels, self._networks)
        self._tracks = [track for track in self._tracks if time - track.read_at < _MISSED_SECONDS]
        self._merge()
        for reading in self._search.find(time, pixels, [t.crop for t in self._tracks if not t.missed]):
            self._adopt(time, pixels, reading)
        return [track for track in self._tracks if track.visible]

    def _merge(self) -> None:
        """Two tracks that have slid onto one hand become the one whose side it has."""

        def claim(track: Track) -> tuple[bool, float]:
            return not track.missed, track.rightness * (track.reading.rightness - 0.5)

        if len(self._tracks) == 2 and self._tracks[0].crop.overlaps(self._tracks[1].crop):
            self._tracks = [max(self._tracks, key=claim)]

    def _adopt(self, time: float, pixels: Pixels, reading: Reading) -> None:
        """A hand that was found continues a missed track nearby, or else begins one."""
        centre, edge = Crop.around_hand(reading.spots)
        self._tracks.sort(key=lambda track: (track.missed, -abs(track.crop.centre - centre)))
        if self._tracks and (last := self._tracks[-1]).missed and abs(last.crop.centre - centre) < abs(edge):
            last.accept(time, pixels, reading)
        else:
            self._tracks = [*self._tracks[:1], Track(time, pixels, reading)]
