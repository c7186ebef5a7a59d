import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from belvedere import folders
from belvedere.models import prompts
from belvedere.models.embedding import CLIP
from belvedere.models.faults import FAULT_WEIGHTS
from belvedere.models.viewnet import Inputs, ViewNet, normalise_positions, prompted_viewnet


def inputs_for(vectors):
    count = len(vectors)
    faults = np.zeros((count, len(FAULT_WEIGHTS)), np.float32)
    return Inputs(vectors.astype(np.float32), faults, np.ones((count, 3), np.float32), np.ones(count, int))


@pytest.mark.parametrize("logit, score", [(-50, 1), (0, 2.5), (np.log(2), 3), (50, 4)])
def test_the_score_is_three_sigmoids_plus_one(logit, score):
    net = ViewNet()
    torch.nn.init.zeros_(net.head.weight)
    torch.nn.init.constant_(net.head.bias, logit)
    assert net.score(inputs_for(np.ones((1, 512)))) == pytest.approx([score])


def test_weights_survive_storage_with_their_sites():
    net, inputs = ViewNet([1, 12]), inputs_for(np.eye(3, 512))
    stored = ViewNet.from_bytes(net.to_bytes())
    assert stored.score(inputs).tolist() == net.score(inputs).tolist()
    assert [layer.weight.shape for layer in stored.pose["12"][::2]] == [(15, 3), (10, 15)]


def test_an_untaught_pose_branch_changes_nothing():
    inputs = inputs_for(np.eye(3, 512))
    assert prompted_viewnet([1]).score(inputs).tolist() == prompted_viewnet().score(inputs).tolist()


@given(st.floats(0, 6.28), st.floats(0.01, 1000), st.floats(-100, 100))
def test_positions_do_not_depend_on_the_frame(angle, scale, height):
    offsets = np.array([[-1, -2, 0], [0, -2, 1], [1, -2, -1], [0, -1, 0], [0, -1, 0], [np.nan] * 3])
    turn = np.array([[np.cos(angle), np.sin(angle), 0], [-np.sin(angle), np.cos(angle), 0], [0, 0, 1]])
    positions = normalise_positions(scale * offsets @ turn + [0, 0, height], np.ones(6, bool))
    assert positions == pytest.approx(offsets / 2, abs=1e-5, nan_ok=True)


def test_prompt_vectors_are_open_clips_own_and_are_computed_once(tmp_path, monkeypatch):
    import open_clip

    monkeypatch.setattr(folders, "cache", lambda: tmp_path)
    words, uncached = ("a tower", "a long and winding road at dusk"), prompts.prompt_vectors.__wrapped__
    vectors = uncached(words)
    with torch.inference_mode():
        model = open_clip.create_model(f"hf-hub:{CLIP}").eval()
        expected = model.encode_text(open_clip.tokenize(list(words)), normalize=True).numpy()
    assert vectors == pytest.approx(expected, abs=1e-4)
    monkeypatch.delattr(prompts, "_encode")
    assert uncached(words).tolist() == vectors.tolist()
    assert len(list(tmp_path.iterdir())) == 1
