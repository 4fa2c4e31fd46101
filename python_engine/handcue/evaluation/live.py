"""The measures that a user feels: did the right command fire, once, and how soon?"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean, median

from handcue.events import Event
from handcue.labelled import Recording, Span

SLACK_SECONDS = 0.5
NOTHING = ""  # in a confusion: no gesture was made, or none fired

Results = Iterable[tuple[Recording, list[Event]]]


def _near(span: Span, event: Event) -> bool:
    return span.start - SLACK_SECONDS <= event.time <= span.end + SLACK_SECONDS


def _hours(recording: Recording) -> float:
    return (recording.frames[-1].time - recording.frames[0].time) / 3600


def _share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


@dataclass
class LiveScores:
    """A `performed` event is right if it names a gesture between its start and 0.5 s after its end."""

    true: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)
    false: Counter[str] = field(default_factory=Counter)
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)  # (true, fired)
    delays: list[float] = field(default_factory=list)
    early_delays: list[float] = field(default_factory=list)
    idle_triggers: int = 0
    hours: float = 0.0

    @classmethod
    def of(cls, results: Results) -> "LiveScores":
        scores = cls()
        for recording, events in results:
            scores._add(recording, [event for event in events if event.kind == "gesture"])
        return scores

    @property
    def f1(self) -> float:
        return _share(2 * self.right.total(), self.true.total() + self.right.total() + self.false.total())

    def summary(self) -> dict[str, float]:
        return {
            "live_recall": _share(self.right.total(), self.true.total()),
            "live_precision": _share(self.right.total(), self.right.total() + self.false.total()),
            "live_f1": self.f1,
            "idle_triggers_per_hour": _share(self.idle_triggers, self.hours),
            "median_delay_seconds": median(self.delays) if self.delays else float("nan"),
            "early_detection_seconds": fmean(self.early_delays) if self.early_delays else float("nan"),
        }

    def _add(self, recording: Recording, events: list[Event]) -> None:
        self.hours += _hours(recording)
        self.true.update(span.name for span in recording.spans)
        waiting, unanswered = list(recording.spans), set(recording.spans)
        started = {}
        for event in events:
            if event.phase == "started":
                started[event.hand] = event.time
            if event.phase != "performed":
                continue
            near = [span for span in recording.spans if _near(span, event)]
            own = [span for span in near if span.hand == event.hand]
            match = next(
                (s for s in own if s in waiting and s.name == event.name and s.start <= event.time), None
            )
            if match:
                waiting.remove(match)
                self.right[event.name] += 1
                self.delays.append(event.time - match.start)
                self.early_delays.append(max(0.0, started[event.hand] - match.start))
            else:
                self.false[event.name] += 1
                self.idle_triggers += not near
            # A repeated or mistimed event of the right name is a confusion with nothing, not a hit.
            cause = match or next((span for span in own if span.name != event.name), None)
            self.confusions[cause.name if cause else NOTHING, event.name] += 1
            unanswered.discard(cause)
        self.confusions.update((span.name, NOTHING) for span in unanswered)


def score_grabs(results: Results) -> dict[str, float]:
    """How grabs line up with labelled pinches, fists and thumbs-ups. A start counts within half a second."""
    closings, thumbs, stray, hours = [], [], 0, 0.0
    for recording, events in results:
        starts = [event for event in events if event.kind == "grab" and event.phase == "started"]
        for span in recording.spans:
            count = sum(_near(span, event) and event.hand == span.hand for event in starts)
            if span.name in ("pinch", "fist"):
                closings.append(count)
            elif span.name == "thumbs_up":
                thumbs.append(count)
        stray += sum(not any(_near(span, event) for span in recording.spans) for event in starts)
        hours += _hours(recording)
    if not closings:
        return {}
    return {
        "grabs_caught": fmean(count > 0 for count in closings),
        "grabs_started_twice": fmean(count > 1 for count in closings),
        "thumbs_ups_that_grab": _share(sum(count > 0 for count in thumbs), len(thumbs)),
        "stray_grabs_per_hour": _share(stray, hours),
    }
