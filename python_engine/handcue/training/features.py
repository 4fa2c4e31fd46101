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

    Shape is each bone's direction as seen from the palm and from a few other bones, which does not
    depend on the bones' lengths, and the distances between fingertips in palm lengths.
    """

    vectors: Tensor
    probes: Tensor
    cross: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        bones = (_JOINT - _JOINT[PARENTS])[[at for at in range(1, 20) if at not in KNUCKLES]]
        tips = _JOINT[TIPS]
        reaches = [
            tips - _JOINT[0],
            tips[1:] - tips[0],
            tips[2:] - tips[1:-1],
            tips[:1] - _JOINT[KNUCKLES[2]],
        ]
        vectors = torch.cat([torch.stack([_FORWARD, _ACROSS]), bones, *reaches])
        self._count = len(vectors)
        probes = torch.stack([_JOINT[0], _JOINT[KNUCKLES].mean(0), tips[0], tips[1], tips[2], tips[4]])
        axes = torch.eye(3)
        self.register_buffer("vectors", vectors, persistent=False)
        # Velocities in units of 0.4 m/s, where softsign begins to flatten them.
        self.register_buffer("probes", torch.cat([-probes, probes], 1) * rate / 0.4, persistent=False)
        self.register_buffer(
            "cross", torch.cross(axes[:, None], axes[None], dim=2).view(9, 3), persistent=False
        )
        self._per_second = rate / 3.0
        self._pose_width = 7 * self._count + 3
        self.width = 2 * self._pose_width + 3 * len(probes)

    def forward(self, window: Tensor) -> Tensor:
        vectors = self.vectors @ window.reshape(-1, 20, 3)
        lengths = torch.linalg.vector_norm(vectors, dim=2, keepdim=True) + 1e-4
        directions = vectors / lengths
        forward, across, _ = directions.split([1, 1, self._count - 2], 1)
        normal = (forward.reshape(-1, 3, 1) * across).reshape(-1, 1, 9) @ self.cross
        axes = torch.cat([forward, across, normal], 1)
        local = directions @ axes.transpose(1, 2)
        each = torch.cat([directions, local, lengths / lengths[:, :1]], 2).reshape(-1, 1, 7 * self._count)
        poses = torch.cat([each, normal], 2).reshape(-1, 2 * self._pose_width)
        before, now = poses.split(self._pose_width, 1)
        velocities = (self.probes @ window.reshape(-1, 40, 3)).flatten(1)
        changes = torch.cat([(now - before) * self._per_second, velocities], 1)
        return torch.cat([now, nn.functional.softsign(changes)], 1)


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
