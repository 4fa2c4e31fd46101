"""The frames that the comparisons play."""

from collections.abc import Callable
from pathlib import Path
from statistics import median

from handcue import simulation
from handcue.datasets import read_set
from handcue.errors import RecordingError
from handcue.evaluation.wearers import WEARERS, resampled
from handcue.frames import Frame
from handcue.labelled import Recording, Span
from handcue.vocabulary import BUILT_IN

HEADSET_HZ = 72

Result = tuple[float, float, str]


def workload(data: Path | None) -> tuple[str, list[Recording]]:
    """Where the frames come from, and a few minutes of a right hand with no head."""
    if data:
        for kind in ("shrec2022", "shrec2021"):
            if (data / kind).is_dir():
                return kind, read_set(kind, data / kind, "test")[:8]
        raise RecordingError(
            f"{data} holds neither shrec2022 nor shrec2021. Give --data the folder that does."
        )
    recordings = []
    for name in BUILT_IN[::2]:
        rest, take = simulation.rest(4.0), simulation.perform(name)
        frames = [Frame(frame.time, right=frame.right) for frame in simulation.chain(rest, take)]
        # The take's first and last moments lead from and to the resting pose.
        recordings.append(Recording(name, frames, [Span(name, rest[-1].time + 0.5, frames[-1].time - 0.5)]))
    return "simulated", recordings


def as_headset(recordings: list[Recording]) -> list[tuple[list[Frame], list[Span]]]:
    """Two-hand streams at 72 Hz with a moving head: each recording's hand beside the next one, mirrored."""
    streams = []
    for right, left in zip(recordings, [*recordings[1:], recordings[0]], strict=True):
        right = WEARERS["glancing"](resampled(right, HEADSET_HZ))
        left = WEARERS["left_handed"](WEARERS["glancing"](resampled(left, HEADSET_HZ)))
        pairs = zip(right.frames, left.frames, strict=False)
        frames = [Frame(frame.time, other.left, frame.right, frame.head) for frame, other in pairs]
        streams.append((frames, right.spans + left.spans))
    return streams


def alternate(
    ours: Callable[[], float], baseline: Callable[[], float], rounds: int = 3
) -> tuple[float, float]:
    """The median of each, taken in turns so that both meet the same load on the machine."""
    first, second = zip(*((ours(), baseline()) for _ in range(rounds)), strict=True)
    return median(first), median(second)
