"""What the network sees of a window (N, 2, 20, 3): the skeleton one step ago and now.

These modules are exported inside the step graph, where each operator costs about a microsecond
whatever its size. Hence the constant matrices in place of indexing.
"""

import torch
from torch import Tensor, nn

from handcue.frames import FINGERS, SKELETON

TIPS = [SKELETON.index(f"{digit}_tip") for digit in ("thumb", *FINGERS)]
KNUCKLES = [SKELETON.index(f"{finger}_proximal") for finger in FINGERS]
PARENTS = [0 if at == 0 or name.endswith("proximal") else at - 1 for at, name in enumerate(SKELETON)]

_JOINT = torch.eye(len(SKELETON))
_FORWARD = _JOINT[KNUCKLES].mean(0) - _JOINT[0]
_ACROSS = _JOINT[KNUCKLES[0]] - _JOINT[KNUCKLES[-1]]


class HandFeatures(nn.Module):
    """Shape, orientation and their changes, independent of the hand's place and size.

    They come from two dozen vectors between joints: each one's direction on the body's axes and on
    the palm's, and its length in palm lengths.
    """

    vectors: Tensor
    velocities: Tensor
    cross: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        wrist, tips, axes = _JOINT[0], _JOINT[TIPS], torch.eye(3)
        bones = (_JOINT - _JOINT[PARENTS])[[TIPS[0] - 1, *(knuckle + 1 for knuckle in KNUCKLES), *TIPS]]
        gaps = torch.cat([tips[1:] - tips[0], tips[2:] - tips[1:-1], tips[:1] - _JOINT[KNUCKLES[2]]])
        vectors = torch.cat([torch.stack([_FORWARD, _ACROSS]), bones, tips - wrist, gaps])
        # Velocities come twice, so that tanh resolves both a drift and a brisk swipe.
        probes = torch.stack([wrist, wrist + _FORWARD, tips[0], tips[1], tips[2], tips[4]]) * rate
        probes = torch.cat([probes / 0.25, probes / 1.2])
        velocities = torch.kron(torch.cat([-probes, probes], 1), axes)
        cross = torch.cross(axes[:, None], axes[None], dim=2).view(9, 3)
        for name, matrix in {"vectors": vectors.T, "velocities": velocities.T, "cross": cross}.items():
            self.register_buffer(name, matrix.contiguous(), persistent=False)
        self._count, self._gain = len(vectors), rate / 5.0
        self._pose_width = 7 * self._count + 3
        self.width = 2 * self._pose_width + len(velocities)

    def forward(self, window: Tensor) -> Tensor:
        vectors = window.transpose(2, 3).reshape(-1, 3, 20) @ self.vectors
        lengths = torch.linalg.vector_norm(vectors, dim=1, keepdim=True) + 1e-4
        directions = vectors / lengths
        forward, across, _ = directions.split([1, 1, self._count - 2], 2)
        normal = (forward * across.reshape(-1, 1, 3)).reshape(-1, 9) @ self.cross
        local = torch.cat([forward, across, normal[..., None]], 2).transpose(1, 2) @ directions
        each = torch.cat([directions, local, lengths / lengths[..., :1]], 1)
        before, now = (
            torch.cat([each.flatten(1), normal], 1)
            .reshape(-1, 2 * self._pose_width)
            .split(self._pose_width, 1)
        )
        changes = torch.cat([(now - before) * self._gain, window.flatten(1) @ self.velocities], 1)
        return torch.cat([now, changes.tanh()], 1)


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
