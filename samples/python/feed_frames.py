"""Recognise gestures inside your own program. The simulated hand stands in for your tracker."""

from handcue import Engine, simulation

stream = Engine().stream(only=["swipe_left", "thumbs_up"])

for frame in simulation.chain(simulation.perform("swipe_left"), simulation.grab(twist=90)):
    for event in stream.feed(frame):
        if event.phase == "performed":
            print(f"{event.time:.2f} s: the simulated {event.hand} hand made {event.name}")
        elif event.kind == "rotate" and event.phase == "ended":
            print(f"{event.time:.2f} s: it turned {event.angle:.0f} degrees")

stream.finish()
