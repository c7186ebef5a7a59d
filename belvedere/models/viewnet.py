"""ViewNet (Li III-C): an image branch and a pose branch that together score a photo from 1 to 4."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

import numpy as np
import safetensors.torch
import torch
from torch import nn

from belvedere.models.embedding import DIMENSIONS
from belvedere.models.faults import FAULT_WEIGHTS
from belvedere.models.prompts import FLAWS, MERITS, TRAITS, trait_directions

BRANCH_WIDTH, POSE_WIDTH = 10, 15  # Li's Table II.
FLAW_UNITS = slice(len(MERITS), len(MERITS) + len(FLAWS))
# Faults only ever subtract, so a photo without any starts well above the middle, at about 3.5.
FLAWLESS_LOGIT = 1.5
UNTAUGHT_WEIGHT = 0.25  # Units that are still silent need a voice in the head, or no gradient reaches them.
MAX_OFFSET = 4  # In median distances of the crowd from the landmark.


@dataclass(frozen=True)
class Inputs:
    """What ViewNet reads, a row for each photo."""

    vectors: np.ndarray  # From the backbone.
    faults: np.ndarray
    positions: np.ndarray  # See `normalise_positions`; NaN without a pose.
    site_ids: np.ndarray

    def __len__(self) -> int:
        return len(self.site_ids)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return replace(self, **{f.name: getattr(self, f.name)[rows] for f in fields(self)})

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(cls)))


class ViewNet(nn.Module):
    """Each site in `site_ids` has a pose branch of its own, since a good place to stand at one says nothing
    about another. Any other photo, and any photo without a pose, is scored by the image branch alone.
    """

    def __init__(self, site_ids: Iterable[int] = ()) -> None:
        super().__init__()
        self.image = nn.Linear(DIMENSIONS, BRANCH_WIDTH)
        self.pose = nn.ModuleDict({str(site_id): _pose_branch() for site_id in site_ids})
        self.head = nn.Linear(BRANCH_WIDTH + len(FAULT_WEIGHTS) + BRANCH_WIDTH, 1)

    def forward(self, inputs: Inputs, vectors: torch.Tensor | None = None) -> torch.Tensor:
        """`vectors` stands in for the inputs' own while a backbone is trained."""
        image = self.image(torch.from_numpy(inputs.vectors) if vectors is None else vectors)
        image[:, FLAW_UNITS] = image[:, FLAW_UNITS].sigmoid()
        pose = torch.zeros_like(image)
        for site_id, branch in self.pose.items():
            rows = (inputs.site_ids == int(site_id)) & ~np.isnan(inputs.positions[:, 0])
            pose[rows] = branch(torch.from_numpy(inputs.positions[rows]))
        logits = self.head(torch.cat([image, torch.from_numpy(inputs.faults), pose], dim=1))
        return 3 * logits.squeeze(1).sigmoid() + 1

    def score(self, inputs: Inputs) -> np.ndarray:
        with torch.inference_mode():
            return self(inputs).numpy()

    def to_bytes(self) -> bytes:
        return safetensors.torch.save(self.state_dict())

    @classmethod
    def from_bytes(cls, weights: bytes) -> Self:
        state = safetensors.torch.load(weights)
        net = cls({int(name.split(".")[1]) for name in state if name.startswith("pose.")})
        net.load_state_dict(state)
        return net


def _pose_branch() -> nn.Module:
    last = nn.Linear(POSE_WIDTH, BRANCH_WIDTH)
    for parameter in last.parameters():
        nn.init.zeros_(parameter)  # Silent until ratings give it something to say.
    return nn.Sequential(nn.Linear(3, POSE_WIDTH), nn.ReLU(), last)


@torch.no_grad()
def prompted_viewnet(site_ids: Iterable[int] = ()) -> ViewNet:
    """The network before any rating: each unit of its image branch looks for one trait of `prompts`."""
    net, spare = ViewNet(site_ids), BRANCH_WIDTH - len(TRAITS)
    slopes = torch.tensor([[trait.slope] for trait in TRAITS])
    net.image.weight[:] = torch.cat([slopes * trait_directions(), torch.zeros(spare, DIMENSIONS)])
    net.image.bias[:] = torch.tensor([-trait.slope * trait.zero for trait in TRAITS] + [0] * spare)
    image = [trait.weight for trait in TRAITS] + [UNTAUGHT_WEIGHT] * spare
    net.head.weight[0] = torch.tensor([*image, *FAULT_WEIGHTS.values(), *[UNTAUGHT_WEIGHT] * BRANCH_WIDTH])
    net.head.bias[:] = FLAWLESS_LOGIT
    return net


def normalise_positions(offsets: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    """Cameras' level offsets from their subject, freed of the reconstruction's scale and bearing.

    The cameras marked in `anchors` fix the frame: on average they stand towards -y, at a median distance
    of 1 and a median height of 0. Rows of NaN stay so.
    """
    fixed = offsets[anchors & ~np.isnan(offsets[:, 0])]
    if not len(fixed):
        return np.full(offsets.shape, np.nan, np.float32)
    crowd = fixed[:, 0] + 1j * fixed[:, 1]
    scale = np.median(np.abs(crowd)) or 1
    turn = -1j * np.exp(-1j * np.angle(np.exp(1j * np.angle(crowd)).sum()))
    ground = (offsets[:, 0] + 1j * offsets[:, 1]) * turn
    positions = np.column_stack([ground.real, ground.imag, offsets[:, 2] - np.median(fixed[:, 2])]) / scale
    # A stray camera far away would otherwise push the branch to an extreme score.
    return positions.clip(-MAX_OFFSET, MAX_OFFSET).astype(np.float32)
