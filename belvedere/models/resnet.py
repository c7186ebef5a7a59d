"""Li's own image branch (Table II): ResNet-18, trained on the pictures together with the rest of ViewNet."""

import io
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
import safetensors.torch
import torch
from PIL import Image
from torch import nn
from torchvision.models import resnet18
from torchvision.transforms import v2

from belvedere.models.hardware import device, fast_float
from belvedere.models.training import Fitted, starting_point
from belvedere.models.viewnet import Inputs
from belvedere.models.weights import weights_file

IMAGENET = "timm/resnet18.a1_in1k"
SIDE, BATCH = 224, 16
LEARNING_RATE, MOMENTUM = 0.01, 0.9
MAX_GRADIENT = 1.0  # One wild batch could otherwise saturate the sigmoid for good.

TO_FLOATS = v2.Compose([v2.ToImage(), v2.ToDtype(torch.float32, scale=True)])
NORMALISE = v2.Normalize((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))
PLAIN = v2.Compose([v2.Resize((SIDE, SIDE)), TO_FLOATS, NORMALISE])
# Li's three augmentations, kept mild: a hard crop or a dark jitter would deserve another rating.
AUGMENTED = v2.Compose(
    [
        v2.Resize((SIDE + 16, SIDE + 16)),
        v2.RandomCrop(SIDE),
        TO_FLOATS,
        v2.ColorJitter(0.1, 0.1, 0.1),
        v2.GaussianNoise(sigma=0.01),
        NORMALISE,
    ]
)


def from_bytes(weights: bytes) -> nn.Module:
    return _backbone(safetensors.torch.load(weights))


def _backbone(state: dict[str, torch.Tensor]) -> nn.Module:
    """Always in evaluation mode: batches of 16 are too few to estimate batch norm's statistics again."""
    backbone = resnet18()
    backbone.fc = nn.Identity()
    backbone.load_state_dict({name: value for name, value in state.items() if not name.startswith("fc.")})
    return backbone.to(device()).eval()


def _vectors(backbone: nn.Module, jpegs: Iterable[bytes], transform: nn.Module) -> torch.Tensor:
    pixels = torch.stack([transform(Image.open(io.BytesIO(jpeg)).convert("RGB")) for jpeg in jpegs])
    with torch.autocast("cpu", enabled=fast_float() == torch.bfloat16):
        return backbone(pixels.to(device(), memory_format=torch.channels_last)).float().cpu()


@torch.inference_mode()
def describe(backbone: nn.Module, jpegs: Sequence[bytes]) -> np.ndarray:
    """A vector for each picture, which ViewNet reads in place of the embedding."""
    batches = (jpegs[start : start + BATCH] for start in range(0, len(jpegs), BATCH))
    return np.concatenate([_vectors(backbone, batch, PLAIN).numpy() for batch in batches])


def hold_out(
    inputs: Inputs,
    ratings: np.ndarray,
    folds: np.ndarray,
    with_pose: bool,
    jpegs: Sequence[bytes],
    epochs: int,
    track: Callable[[Sequence[torch.Tensor]], Iterable[torch.Tensor]] = iter,
) -> Fitted:
    """Train on all folds but one, and score that one: training for each would take five times as long."""
    held = folds == np.abs(np.bincount(folds) - len(folds) / 5).argmin()
    trained, targets = torch.from_numpy(np.flatnonzero(~held)), torch.from_numpy(ratings).float()
    backbone = _backbone(safetensors.torch.load_file(weights_file(IMAGENET, "model.safetensors")))
    net = starting_point(inputs, with_pose)
    for parameter in net.image.parameters():
        nn.init.zeros_(parameter)  # The prompts mean nothing to another backbone.
    parameters = [*backbone.parameters(), *net.parameters()]
    optimiser = torch.optim.SGD(parameters, LEARNING_RATE, MOMENTUM)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        batches = [rows for _ in range(epochs) for rows in trained[torch.randperm(len(trained))].split(BATCH)]
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, len(batches))
        for rows in track(batches):
            optimiser.zero_grad()
            vectors = _vectors(backbone, (jpegs[row] for row in rows), AUGMENTED)
            nn.functional.mse_loss(net(inputs[rows.numpy()], vectors), targets[rows]).backward()
            nn.utils.clip_grad_norm_(parameters, MAX_GRADIENT)
            optimiser.step()
            schedule.step()
    held_out = np.full(len(ratings), np.nan)
    held_vectors = describe(backbone, [jpegs[row] for row in np.flatnonzero(held).tolist()])
    held_out[held] = net.score(replace(inputs[held], vectors=held_vectors))
    return Fitted(net, held_out, safetensors.torch.save(backbone.cpu().state_dict()))
