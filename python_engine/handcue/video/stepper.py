"""The causal network of one stream, with its cached state."""

import numpy as np
import onnxruntime

from handcue.pictures import Pixels


class Stepper:
    """The state lives in two sets of arrays, which the graph reads and writes in turn."""

    def __init__(self, session: onnxruntime.InferenceSession) -> None:
        inputs, outputs = session.get_inputs(), session.get_outputs()
        self.size: tuple[int, int] = (inputs[0].shape[2], inputs[0].shape[1])
        self._session = session
        self._pixels = np.zeros(inputs[0].shape, np.uint8)
        self._scores = np.zeros(outputs[0].shape, np.float32)
        self._states = [[np.zeros(port.shape, np.float32) for port in inputs[1:]] for _ in range(2)]
        self._bindings = []
        for read, written in (self._states, self._states[::-1]):
            binding = session.io_binding()
            for bind, ports, arrays in (
                (binding.bind_input, inputs, [self._pixels, *read]),
                (binding.bind_output, outputs, [self._scores, *written]),
            ):
                for port, array in zip(ports, arrays, strict=True):
                    bind(port.name, "cpu", 0, array.dtype, array.shape, array.ctypes.data)
            self._bindings.append(binding)

    def step(self, pixels: Pixels) -> list[float]:
        """The scores that `handcue.video.model` describes, for the next picture at `size`."""
        self._pixels[0] = pixels
        self._session.run_with_iobinding(self._bindings[0])
        self._bindings.reverse()
        return self._scores.tolist()  # type: ignore[no-any-return]

    def reset(self) -> None:
        for state in self._states:
            for array in state:
                array.fill(0)
