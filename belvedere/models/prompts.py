"""What ViewNet looks for before anybody has rated a photo, said in words to CLIP's text tower."""

import hashlib
import json
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import torch

from belvedere import folders
from belvedere.models.embedding import CLIP, CLIP_FILE
from belvedere.models.weights import weights_file

CLIP_SCALE = 100  # CLIP was trained to make this multiple of a cosine a logit.


# Each prompt is said of each of these, so that the subject cancels out and the trait remains.
SUBJECTS = ("building", "monument", "landmark")


@dataclass(frozen=True)
class Trait:
    """A direction among embeddings, from the mean of `unlike` to the mean of `like`."""

    like: tuple[str, ...]
    unlike: tuple[str, ...]
    weight: float  # In logits of the score.
    zero: float = 0  # Where an ordinary photo lies on a merit, and where a flaw is as likely as not.
    slope: float = 1


PLAIN = ("a photo of a {}",)
# CLIP finds any lamp in the dark beautiful, so this direction is taken out of every trait.
NIGHT = Trait(("a photo of a {} at night",), ("a photo of a {} by day",), weight=0)

# The more of a merit, the better.
MERITS = {
    "beauty": Trait(
        ("a beautiful photo", "a good photo", "a gorgeous, pleasing picture"),
        ("an ugly photo", "a bad photo", "an ugly, unpleasant picture"),
        weight=0.4,
    ),
    "scenery": Trait(
        (
            "a beautiful place",
            "a beautiful scene",
            "a scenic, idyllic place",
            "a place I would love to visit",
        ),
        ("an ugly place", "an ugly scene", "a drab, run-down place", "a place I would avoid"),
        weight=0.7,
        zero=1,
    ),
    "care": Trait(
        ("a professional travel photograph", "a well composed photo"),
        ("a careless snapshot", "a badly composed photo"),
        weight=0.1,
        zero=2,
    ),
}
# A flaw costs its weight times the probability that the photo has it. Where a flaw is there or not,
# the slope is steep, so that a photo which is clear of it pays next to nothing.
FLAWS = {
    "fragment": Trait(
        ("a cropped photo of part of a {}", "a close-up of a detail of a {}"),
        ("a photo of a whole {}", "a wide view of a {}"),
        weight=-2,
        zero=-1,
    ),
    "selfie": Trait(
        ("a selfie in front of a {}", "a portrait of people posing in front of a {}"), PLAIN, -2, slope=2
    ),
    "drawing": Trait(
        ("a drawing of a {}", "a painting of a {}", "a vector illustration of a {}"), PLAIN, -2, slope=2
    ),
    "watermark": Trait(
        ("a watermarked stock photo of a {}", "a photo of a {} covered in watermarks"),
        PLAIN,
        -1.5,
        1,
        slope=2,
    ),
    "lettering": Trait(("a poster of a {} with text", "a slide with text about a {}"), PLAIN, -1.5, slope=2),
}
TRAITS = (*MERITS.values(), *FLAWS.values())


def trait_directions() -> torch.Tensor:
    """A row for each of `TRAITS`, whose product with an embedding is a logit."""

    def spelled(templates: Sequence[str]) -> list[str]:
        return [template.format(subject) for template in templates for subject in SUBJECTS]

    prompts = tuple(sorted({prompt for t in (*TRAITS, NIGHT) for prompt in spelled(t.like + t.unlike)}))
    vectors = prompt_vectors(prompts)

    def mean(templates: Sequence[str]) -> np.ndarray:
        return vectors[[prompts.index(prompt) for prompt in spelled(templates)]].mean(0)

    *directions, night = (mean(trait.like) - mean(trait.unlike) for trait in (*TRAITS, NIGHT))
    directions = [direction - night * (direction @ night) / (night @ night) for direction in directions]
    return CLIP_SCALE * torch.from_numpy(np.stack(directions))


@cache
def prompt_vectors(prompts: tuple[str, ...]) -> np.ndarray:
    """A row of unit length for each prompt. They are kept on disk, as the text tower is slow to load."""
    key = hashlib.sha256(json.dumps([CLIP, prompts]).encode()).hexdigest()[:16]
    path = folders.cache() / f"prompts-{key}.npy"
    if not path.exists():
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            np.save(Path(scratch, path.name), _encode(prompts))
            Path(scratch, path.name).replace(path)
    return np.load(path)


def _encode(prompts: Sequence[str]) -> np.ndarray:
    import open_clip
    from safetensors.torch import load_file

    config = json.loads(Path(weights_file(CLIP, "open_clip_config.json")).read_text(encoding="utf-8"))
    with torch.device("meta"):
        model = open_clip.CLIP(**config["model_cfg"])
    model.load_state_dict(load_file(weights_file(CLIP, CLIP_FILE)), assign=True)
    tokens = open_clip.tokenize(list(prompts))
    # Attention is causal, so the padding after the longest prompt changes nothing but the time.
    length = int(tokens.count_nonzero(dim=1).max())
    model.positional_embedding = torch.nn.Parameter(model.positional_embedding[:length])
    model.attn_mask = torch.nn.Transformer.generate_square_subsequent_mask(length)
    with torch.inference_mode():
        return model.eval().encode_text(tokens[:, :length], normalize=True).numpy()
