"""A stand-in for the engine, on loopback."""

import struct
import time

import msgpack
import pytest
import zmq
from unity_support import PATIENCE_SECONDS

GREETING = b"\xff" + bytes(8) + b"\x7f\x03\x01" + b"NULL".ljust(52, b"\0")


def ready(socket_type):
    body = b"\x05READY\x0bSocket-Type" + struct.pack(">I", len(socket_type)) + socket_type
    return GREETING + bytes([4, len(body)]) + body


class Router:
    """A real ROUTER that says only what the test tells it to."""

    def __init__(self, context):
        self.socket = context.socket(zmq.ROUTER)
        self.socket.linger, self.socket.rcvtimeo = 0, 1000 * PATIENCE_SECONDS
        # libzmq then pings the client, and hangs up unless something comes back.
        self.socket.heartbeat_ivl, self.socket.heartbeat_timeout = 100, 2000
        self.port = self.socket.bind_to_random_port("tcp://127.0.0.1")

    def expect(self, kind):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            self.client, packed = self.socket.recv_multipart()
            if (message := msgpack.unpackb(packed))["type"] == kind:
                return message
        pytest.fail(f"no {kind} came")

    def send(self, message):
        self.socket.send_multipart([self.client, msgpack.packb(message)])

    def welcome(self, *features):
        hello = self.expect("hello")
        self.send({"type": "welcome", "protocol": 1, "engine": "test", "gestures": [], "features": features})
        return hello
