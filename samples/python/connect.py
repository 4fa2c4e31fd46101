"""Stream to a running `handcue serve`, as a headset does. Usage: python connect.py [PORT]"""

import sys

from handcue import Client, simulation

with Client(*map(int, sys.argv[1:])) as client:
    for event in client.play(simulation.perform("swipe_left")):
        print(f"{event.time:.2f} s: {event.name} {event.phase} (simulated)")
