"""Times the engine beside its baselines, in one run. docs/figures.md gives the method."""

from handcue.bench import processes, skeleton
from handcue.bench.workloads import workload

# Each takes recordings and returns ours, the baseline's and their unit.
COMPARISONS = {
    "skeleton_step": skeleton.step,
    "skeleton_stream": skeleton.stream,
    "round_trip": processes.round_trip,
    "engine_memory": processes.memory,
    "start_to_ready": processes.start,
}

__all__ = ["COMPARISONS", "workload"]
