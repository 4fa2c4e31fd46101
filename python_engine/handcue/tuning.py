"""The numbers that decide when a model wakes and when it fires. A model file carries its own."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Gates:
    """Duo Streamers' four post-processing coefficients.

    Attributes:
        activate: The detector's probability above which the recognizer wakes.
        deactivate: The probability below which it goes back to sleep.
        reset_wait: Seconds asleep after which its hidden state is cleared. Negative: at every step.
        analyzer_ratio: The Euclidean analyzer clears the detector's hidden state when its ratio of
            near to far movement exceeds this. Negative: at every step.
    """

    activate: float
    deactivate: float
    reset_wait: float
    analyzer_ratio: float


@dataclass(frozen=True)
class FiringRule:
    """How the recognizer's probabilities become events.

    Attributes:
        threshold: Evidence grows while a gesture's probability is above this, and shrinks below it.
        motion_evidence, pose_evidence: Log-odds above the threshold, times seconds, needed to fire.
        release: A performed gesture is over once its probability has stayed below this...
        patience: ...for this many seconds.
        lead: How much earlier a gesture starts than the model estimates.
        lag: How long after a gesture's end the model goes on naming it.
    """

    threshold: float
    motion_evidence: float
    pose_evidence: float
    release: float
    patience: float
    lead: float
    lag: float
