"""What the network sees of a window (N, 2, 20, 3): the skeleton one step ago and now.

These modules are exported inside the step graph, where each operator costs a microsecond or two
whatever its size. Hence the constant matrices in place of indexing.
"""

import torch
from torch import Tensor, nn

from handcue.frames import FINGERS, SKELETON

TIPS = [SKELETON.index(f"{digit}_tip") for digit in ("thumb", *FINGERS)]
KNUCKLES = [SKELETON.index(f"{finger}_proximal") for finger in FINGERS]
PARENTS = [0 if at == 0 or name.endswith("proximal") else at - 1 for at, name in enumerate(SKELETON)]

_JOINT = torch.eye(len(SKELETON))
_WRIST, _TIPS, _KNUCKLES = _JOINT[0], _JOINT[TIPS], _JOINT[KNUCKLES]

# Vectors between joints, as weights on them. The first four span the palm and give the hand's size.
_SPANS = torch.cat(
    [
        _KNUCKLES - _WRIST,
        _KNUCKLES[:1] - _KNUCKLES[3:],
        _JOINT[[1, 2]] - _WRIST,
        _JOINT[[knuckle + 1 for knuckle in KNUCKLES]] - _KNUCKLES,
        _TIPS - _WRIST,
        _TIPS[1:] - _KNUCKLES,
        _TIPS[1:] - _TIPS[0],
        _TIPS[2:] - _TIPS[1:-1],
        _JOINT[[KNUCKLES[0], KNUCKLES[0] + 1, KNUCKLES[3]]] - _TIPS[0],
    ]
)
_PROBES = torch.stack([_WRIST, _KNUCKLES.mean(0), *_TIPS[[0, 1, 2, 4]]])  # the points whose velocity is taken


class HandFeatures(nn.Module):
    """The direction and log length of each span, before and now, and of each probe's velocity.

    Every vector has a constant fourth coordinate. It keeps a length from reaching zero, and it makes a
    velocity's direction fade in with its speed.
    """

    matrix: Tensor
    fourth: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        velocities = torch.cat([-_PROBES, _PROBES], 1) * rate
        vectors = torch.cat([torch.block_diag(_SPANS, _SPANS), velocities, velocities])
        softness = [0.008] * 2 * len(_SPANS) + [0.2] * len(_PROBES) + [1.0] * len(_PROBES)  # m, m/s
        self.register_buffer("matrix", torch.kron(vectors, torch.eye(4, 3)), persistent=False)
        self.register_buffer(
            "fourth", torch.outer(torch.tensor(softness), torch.eye(4)[3]).flatten(), persistent=False
        )
        self._count = len(vectors)
        self.width = 5 * self._count

    def forward(self, window: Tensor) -> Tensor:
        vectors = nn.functional.linear(window.flatten(1), self.matrix, self.fourth).reshape(
            -1, self._count, 4
        )
        lengths = torch.linalg.vector_norm(vectors, dim=2, keepdim=True)
        return torch.cat([vectors / lengths, lengths.log()], 2).flatten(1)


class Contrasts(nn.Module):
    """Makes the first layer see lengths relative to the palm's, and changes for the older pose.

    Both are linear, so they are a parametrization of that layer's weight and cost nothing once exported.
    """

    matrix: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        spans, is_length = len(_SPANS), torch.eye(5)[4]
        palm_mean = torch.zeros(spans, spans).index_fill(1, torch.arange(4), 0.25)
        pose = torch.eye(5 * spans) - torch.kron(palm_mean, is_length.diag())
        pose *= (1 + is_length).repeat(spans)[:, None]  # lengths vary less than directions
        change = torch.kron(torch.tensor([[-rate / 6, rate / 6], [0, 1]]), pose)
        self.register_buffer(
            "matrix", torch.block_diag(change, torch.eye(10 * len(_PROBES))), persistent=False
        )

    def forward(self, weight: Tensor) -> Tensor:
        return weight @ self.matrix


class RawJoints(nn.Module):
    """The paper's input: seven unprocessed numbers for each of 20 joints.

    The paper pairs each position with Leap's quaternion. Recordings and the wire carry positions
    only, so the direction and length of the joint's bone stand in for it.
    """

    width = 140

    def __init__(self, rate: float) -> None:
        super().__init__()

    def forward(self, window: Tensor) -> Tensor:
        joints = window[:, 1]
        bones = joints - joints[:, PARENTS]
        lengths = torch.linalg.vector_norm(bones, dim=2, keepdim=True)
        return torch.cat([joints, bones / (lengths + 1e-4), lengths], 2).flatten(1)
