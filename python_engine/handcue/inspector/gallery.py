"""An example performance of each gesture."""

from handcue import simulation
from handcue.frames import Frame
from handcue.inspector.feed import Json
from handcue.teaching.gesture import Sequence
from handcue.teaching.repertoire import Repertoire
from handcue.vocabulary import BUILT_IN, POSES

_RATE = 30


def describe(name: str, repertoire: Repertoire) -> Json:
    taught = repertoire.taught.get(name)
    if isinstance(taught, Sequence):
        caption = f"sequence: {', '.join(taught.steps)}"
    elif taught:
        caption = f"taught {'pose' if taught.is_pose else 'motion'}, take 1 of {len(taught.gesture.takes)}"
    elif name in BUILT_IN:
        caption = f"built-in {'pose' if name in POSES else 'motion'}, simulated"
    else:
        caption = "from the model, which holds no example"
    return {"name": name, "caption": caption, "taught": name in repertoire.fits}


def example(name: str, repertoire: Repertoire) -> list[Frame]:
    taught = repertoire.taught.get(name)
    if isinstance(taught, Sequence):
        return simulation.chain(*(example(step, repertoire) for step in taught.steps))
    if taught:
        return taught.gesture.takes[0]
    return simulation.perform(name, rate=_RATE) if name in BUILT_IN else []
