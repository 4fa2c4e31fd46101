"""How often one connection's frames or pictures come, and how long the engine takes over each."""

from collections import deque
from time import perf_counter

_WINDOW_SECONDS = 2.0


class Meter:
    """The serving thread starts and stops it. Any thread may read it."""

    def __init__(self) -> None:
        self.since: float | None = None  # by `perf_counter`, when the work in hand began
        self._count = 0
        self._recent: deque[tuple[float, float]] = deque(maxlen=256)

    def stop(self) -> None:
        if self.since is not None:
            self._recent.append((self.since, perf_counter()))
            self._count += 1
            self.since = None

    def figures(self) -> dict[str, float | None]:
        """All but `answered` cover the last two seconds."""
        now = perf_counter()
        recent = [each for each in self._recent.copy() if now - each[1] < _WINDOW_SECONDS]
        latencies = sorted(1000 * (done - since) for since, done in recent)
        seconds = recent[-1][1] - recent[0][1] if recent else 0.0
        return {
            "answered": self._count,
            "per_second": round((len(recent) - 1) / seconds, 1) if seconds else 0.0,
            "median_ms": round(latencies[len(recent) // 2], 3) if recent else None,
            "worst_ms": round(latencies[-1], 3) if recent else None,
        }
