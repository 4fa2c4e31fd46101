"""Which of the user's hands each track is."""

from handcue.camera.crops import WRIST
from handcue.camera.following import Track
from handcue.frames import SIDES, Side
from handcue.pictures import Lens

_MIDDLE_KNUCKLE = 9
_FOREARM = 3.0  # palm lengths
_ELBOW_ASIDE = 0.8  # crop sides from the camera's axis, at which an elbow counts in full
_ELBOW_ODDS = 2.0  # log-odds; the network reaches 3 when it is sure
_DOUBT = 0.5  # log-odds that must stand against a side to overturn it


def choose_sides(
    tracks: list[Track], lens: Lens, first_person: bool, before: dict[Side, Track]
) -> dict[Side, Track]:
    """The surer of two hands has its way, and the other takes the side that remains."""
    if not tracks:
        return {}
    odds = {track: track.rightness + first_person * _elbow(track, lens) for track in tracks}
    surest, *others = sorted(tracks, key=lambda track: -abs(odds[track]))
    habit = _DOUBT * ((before.get("right") is surest) - (before.get("left") is surest))
    order = SIDES[::-1] if odds[surest] + habit > 0 else SIDES
    return dict(zip(order, [surest, *others], strict=False))


def _elbow(track: Track, lens: Lens) -> float:
    """The network can take the back of one hand for the palm of the other. An elbow keeps to its side."""
    wrist = complex(track.spots[WRIST])
    palm = complex(track.spots[_MIDDLE_KNUCKLE]) - wrist
    aside = ((wrist - _FOREARM * palm).real - lens.cx) / abs(track.crop.edge)
    return _ELBOW_ODDS * min(1.0, max(-1.0, aside / _ELBOW_ASIDE))
