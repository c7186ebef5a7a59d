import numpy as np
import pytest
import torch
from PIL import Image

from belvedere.errors import BelvedereError
from belvedere.models import weights
from belvedere.models.embedding import CLIP, CLIP_FILE, embed


def test_the_image_tower_agrees_with_open_clip():
    import open_clip

    reference, _, prepare = open_clip.create_model_and_transforms(
        "ViT-B-32-quickgelu", weights.weights_file(CLIP, CLIP_FILE)
    )
    pictures = [Image.effect_mandelbrot((224, 224), (-2, -1, 1, 1), 50), Image.radial_gradient("L")]
    pictures = [picture.convert("RGB").resize((224, 224)) for picture in pictures]
    with torch.inference_mode():
        expected = reference.eval().encode_image(torch.stack([prepare(p) for p in pictures]), normalize=True)
    agreement = embed(pictures) @ expected.numpy().T
    assert np.diag(agreement).min() > 0.999
    assert agreement[0, 1] < 0.95


def test_a_failed_download_is_one_clear_line(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(BelvedereError, match=r"^Could not download [^\n]*try again\.$"):
        weights.weights_file(CLIP, "absent.safetensors")
