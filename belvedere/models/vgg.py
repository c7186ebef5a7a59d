"""VGG16 without its fully connected layers, so that it takes a picture of any size."""

import numpy as np
import safetensors
import torch
from PIL import Image
from torch import nn
from torchvision.models import vgg
from torchvision.transforms.functional import normalize, to_tensor

from belvedere.models.hardware import device, fast_float, once
from belvedere.models.weights import weights_file

IMAGENET = "timm/vgg16.tv_in1k"
STRIDE_PX = 32  # Five poolings. A thinner picture would have no feature map.


@once
def _layers() -> nn.Module:
    layers = vgg.make_layers(vgg.cfgs["D"])
    with safetensors.safe_open(weights_file(IMAGENET, "model.safetensors"), "pt") as file:
        layers.load_state_dict({name: file.get_tensor(f"features.{name}") for name in layers.state_dict()})
    return layers.to(device(), fast_float(), memory_format=torch.channels_last).eval()


@torch.inference_mode()
def feature_map(picture: Image.Image) -> np.ndarray:
    """The last pooling layer's answer to an RGB picture: channels, rows and columns."""
    picture = picture.resize((max(picture.width, STRIDE_PX), max(picture.height, STRIDE_PX)))
    pixels = normalize(to_tensor(picture), [0.485, 0.456, 0.406], [0.229, 0.224, 0.225])[None]
    answer = _layers()(pixels.to(device(), fast_float(), memory_format=torch.channels_last))
    return np.asarray(answer[0].float().cpu().numpy())
