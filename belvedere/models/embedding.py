"""CLIP ViT-B/32's image tower: one vector a picture, for choosing pairs, locating and scoring."""

from collections.abc import Sequence

import numpy as np
import torch
from PIL import Image
from safetensors import safe_open
from torch import nn

from belvedere.models.description import SIDE, squeezed
from belvedere.models.hardware import device, fast_float, once
from belvedere.models.weights import weights_file

CLIP = "timm/vit_base_patch32_clip_224.openai"
CLIP_FILE = "open_clip_model.safetensors"
PATCH, WIDTH, HEADS, DEPTH, DIMENSIONS = 32, 768, 12, 12, 512
MEAN, STD = (0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)

# The checkpoint's names for what torch's own encoder layer holds.
LAYER_NAMES = {
    "resblocks": "layers",
    ".attn.": ".self_attn.",
    "ln_1": "norm1",
    "ln_2": "norm2",
    "mlp.c_fc": "linear1",
    "mlp.c_proj": "linear2",
}


def quick_gelu(x: torch.Tensor) -> torch.Tensor:
    return x * torch.sigmoid(1.702 * x)


class ImageTower(nn.Module):
    """Built from torch's layers, because importing open_clip takes as long as embedding 150 photos."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(3, WIDTH, PATCH, PATCH, bias=False)
        self.class_embedding = nn.Parameter(torch.empty(WIDTH))
        self.positional_embedding = nn.Parameter(torch.empty((SIDE // PATCH) ** 2 + 1, WIDTH))
        self.ln_pre, self.ln_post = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        layer = nn.TransformerEncoderLayer(
            WIDTH, HEADS, 4 * WIDTH, activation=quick_gelu, batch_first=True, norm_first=True
        )
        self.transformer = nn.TransformerEncoder(layer, DEPTH, enable_nested_tensor=False)
        self.proj = nn.Parameter(torch.empty(WIDTH, DIMENSIONS))

    def forward(self, pixels: torch.Tensor) -> torch.Tensor:
        patches = self.conv1(pixels).flatten(2).transpose(1, 2)
        tokens = torch.cat([self.class_embedding.expand(len(pixels), 1, -1), patches], dim=1)
        tokens = self.transformer(self.ln_pre(tokens + self.positional_embedding))
        return self.ln_post(tokens[:, 0]) @ self.proj


@once
def image_tower() -> ImageTower:
    state = {}
    with safe_open(weights_file(CLIP, CLIP_FILE), "pt") as checkpoint:
        for key in [key for key in checkpoint.keys() if key.startswith("visual.")]:  # noqa: SIM118
            name = key.removeprefix("visual.")
            for theirs, ours in LAYER_NAMES.items():
                name = name.replace(theirs, ours)
            state[name] = checkpoint.get_tensor(key).to(device(), fast_float())
    with torch.device("meta"):
        tower = ImageTower()
    tower.load_state_dict(state, assign=True)
    return tower.eval()


def embed(pictures: Sequence[Image.Image]) -> np.ndarray:
    """A float32 row of unit length for each RGB picture."""
    squares = np.stack([np.asarray(squeezed(picture)) for picture in pictures])
    pixels = (torch.from_numpy(squares) / 255 - torch.tensor(MEAN)) / torch.tensor(STD)
    with torch.inference_mode():
        vectors = image_tower()(pixels.permute(0, 3, 1, 2).to(device(), fast_float()))
    return nn.functional.normalize(vectors.float()).cpu().numpy()
