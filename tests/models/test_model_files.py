import numpy as np
import pycolmap
import pytest
from hypothesis import given
from hypothesis import strategies as st

from belvedere.errors import BelvedereError
from belvedere.models.scene import focal_px
from belvedere.models.sfm.export import write_model
from belvedere.models.sfm.lens import fit_lens
from belvedere.models.sfm.model_files import find_models, read_model
from tests.models.simulated_scene import crowd, scrambled, view_graph

SCENE = scrambled(crowd(4))
NAMES = {1: "a.jpg", 2: "day 1/town hall 2", 3: "façade.jpg", 4: "#4.jpg"}
CAMERAS = "# A comment\n7 PINHOLE 640 480 500 500 320 240\n"
IMAGES = ["1 1 0 0 0 0 0 1 7 a b.jpg", "5 1 0 0 0 0 0 2 7 c.jpg"]


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """The scene in both forms, as pycolmap writes them."""
    folder = tmp_path_factory.mktemp("model")
    keypoints = {picture: view.xy for picture, view in view_graph(SCENE).views.items()}
    write_model(SCENE, keypoints, NAMES, folder / "bin")
    (folder / "txt").mkdir()
    pycolmap.Reconstruction(folder / "bin").write_text(folder / "txt")
    return folder


def read_text(folder, cameras=CAMERAS, images=IMAGES[0]):
    (folder / "cameras.txt").write_text(cameras)
    (folder / "images.txt").write_text(images)
    return read_model(folder / "images.txt")


@pytest.mark.parametrize("form", ["bin", "txt"])
def test_both_forms_give_the_poses_and_whole_names(written, form):
    [file] = find_models(written / form)
    images = read_model(file)
    assert [image.name for image in images] == list(NAMES.values())
    assert np.allclose([image.centre for image in images], SCENE.centres)
    assert np.allclose([image.rotation for image in images], SCENE.rotations)


@pytest.mark.parametrize("between", ["\n", "\r\n\r\n", "\n\n\n\n", "\n1.5 2 -1 3 4 9 \n"])
def test_keypoint_lines_may_be_empty_or_left_out(tmp_path, between):
    images = read_text(tmp_path, images="\ufeff" + between.join(IMAGES))
    assert [(image.name, image.centre[2]) for image in images] == [("a b.jpg", -1), ("c.jpg", -2)]


@pytest.mark.parametrize(
    "change",
    [
        {"cameras": "7 PINHOLE 640 480 500"},
        {"cameras": "7 HOLGA 640 480 500"},
        {"cameras": "7 PINHOLE -640 480 500 500 320 240"},
        {"cameras": "8 PINHOLE 640 480 500 500 320 240"},
        {"images": "1 0 0 0 0 0 0 1 7 a.jpg"},
        {"images": "1 1 0 0 0 nan 0 1 7 a.jpg"},
        {"images": "1 1 0 0 0 7 a.jpg"},
    ],
)
def test_a_faulty_text_model_is_refused(tmp_path, change):
    with pytest.raises(BelvedereError, match=r"\.txt is damaged"):
        read_text(tmp_path, **change)


@given(st.sampled_from(["cameras.bin", "images.bin"]), st.floats(0, 0.999))
def test_a_binary_model_that_is_cut_short_is_refused(written, tmp_path, damaged, share):
    for name in ("cameras.bin", "images.bin"):
        data = (written / "bin" / name).read_bytes()
        (tmp_path / name).write_bytes(data[: int(share * len(data))] if name == damaged else data)
    with pytest.raises(BelvedereError, match=f"{damaged} is damaged"):
        read_model(tmp_path / "images.bin")


@pytest.mark.parametrize("model", sorted(pycolmap.CameraModelId.__members__.keys() - {"INVALID"}))
def test_each_camera_model_is_fitted_to_the_working_copy_unless_it_is_a_panorama(model):
    camera = pycolmap.Camera.create_from_model_name(1, model, 6000, 4000, 3000)
    lens = fit_lens(camera, 0, 1024, 768)
    if camera.is_spherical():
        assert lens is None
    else:
        assert focal_px(lens.focal_35mm, 1024, 768) == pytest.approx(1536, rel=0.002)
        assert lens.misfit_px < 0.3


@given(st.integers(0, 3), st.floats(-900, 900), st.floats(-0.1, 0.1))
def test_a_fitted_lens_shows_a_point_where_the_turned_picture_has_it(turns, off_centre, distortion):
    params = [3600, 3600, 2000 + off_centre, 1500, distortion, 0, 0, 0]
    camera = pycolmap.Camera(model="OPENCV", width=4000, height=3000, params=params)
    point, size = np.array([0.3, -0.1, 1]), np.array([1000, 750])
    x, y = camera.img_from_cam(point) / 4
    for _ in range(turns):
        x, y, size = size[1] - y, x, size[::-1]
    lens = fit_lens(camera, turns, *size)
    flat = (lens.turn @ point)[:2] / (lens.turn @ point)[2]
    shown = focal_px(lens.focal_35mm, *size) * flat * (1 + lens.distortion * flat @ flat) + lens.principal_px
    assert shown == pytest.approx([x, y], abs=0.01)
