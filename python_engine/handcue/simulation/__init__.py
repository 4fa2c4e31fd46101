"""A simulated hand, for demos and tests. It is a kinematic model and says nothing about accuracy on people.

The user stands at the origin facing -Z, with the head at 1.6 m. Every take starts at time 0, and starts
and ends in the same resting pose.
"""

from handcue.simulation.editing import chain, together
from handcue.simulation.gestures import perform
from handcue.simulation.holds import grab, rest, two_handed

__all__ = ["chain", "grab", "perform", "rest", "together", "two_handed"]
