import io
import struct
import zlib
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageOps

from belvedere.models.metadata import read_metadata
from belvedere.models.picture import UnreadablePicture, decode_picture, open_image
from tests.photo_files import encoded, exif, scene, xmp


def pixels(data):
    return np.asarray(Image.open(io.BytesIO(data)), dtype=float)


def difference(data, image):
    return np.abs(pixels(decode_picture(data).working_copy) - np.asarray(image.convert("RGB"))).mean()


@pytest.mark.parametrize("progressive", [False, True])
def test_a_small_jpeg_keeps_its_pixels_and_loses_its_metadata(progressive):
    tags = {"exif": exif(at=(1, 2), Artist="secret"), "xmp": xmp('a="secret"'), "comment": "secret"}
    data = encoded(scene(), progressive=progressive, **tags) + b"a secret video"
    picture = decode_picture(data)
    assert np.array_equal(pixels(picture.working_copy), pixels(data))
    assert b"secret" not in picture.working_copy + picture.thumbnail


def test_a_large_picture_shrinks_and_loses_its_metadata():
    tags = {"exif": exif(Artist="secret"), "xmp": xmp('a="secret"'), "comment": "secret"}
    picture = decode_picture(encoded(scene(size=(2403, 1602)), **tags))
    assert (picture.width, picture.height) == (1024, 683)
    assert pixels(picture.thumbnail).shape == (267, 400, 3)
    assert b"secret" not in picture.working_copy + picture.thumbnail


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_orientation_comes_out_upright(kind, orientation):
    upright = scene()
    upright.getexif()[0x0112] = orientation
    data = encoded(scene(), kind, exif=exif(Orientation=orientation))
    assert difference(data, ImageOps.exif_transpose(upright)) < 6


@pytest.mark.parametrize(
    ("mode", "kind"), [("CMYK", "JPEG"), ("CMYK", "TIFF"), ("L", "JPEG"), ("P", "PNG"), ("LA", "PNG")]
)
def test_other_colour_models_become_rgb(mode, kind):
    image = scene().convert(mode)
    assert difference(encoded(image, kind), image) < 14


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
def test_sixteen_bit_grey_is_scaled_not_clipped(kind):
    grey = scene().convert("L")
    assert difference(encoded(Image.fromarray(np.asarray(grey, dtype=np.uint16) * 257), kind), grey) < 2


def test_transparency_goes_onto_white():
    drawing = Image.new("RGBA", (64, 64), (0, 0, 0, 0))
    drawing.paste((0, 0, 0, 255), (0, 0, 32, 64))
    copy = pixels(decode_picture(encoded(drawing, "PNG")).working_copy)
    assert copy[:, :24].max() < 5 and copy[:, 40:].min() > 250


def test_a_panorama_keeps_its_shape():
    picture = decode_picture(encoded(scene(size=(12000, 300))))
    assert (picture.width, picture.height) == (1024, 26)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_truncated_picture_is_unreadable(kind):
    data = encoded(scene(size=(600, 400)), kind)
    with pytest.raises(UnreadablePicture, match="cut short"):
        decode_picture(data[: len(data) // 2])


def test_large_pictures_take_turns_and_small_ones_do_not_wait():
    large = encoded(Image.new("1", (6000, 6000)), "PNG")
    with ThreadPoolExecutor(2) as threads:
        with open_image(large):
            waiting = threads.submit(decode_picture, large)
            assert threads.submit(decode_picture, encoded(scene(), "PNG")).result().width == 96
            assert not wait([waiting], timeout=0.5).done
        assert waiting.result().width == 1024


@pytest.mark.parametrize(
    ("size", "cause"), [((50_000, 50_000), "2,500 megapixels"), ((1, 100_000_000), "100,000,000 px long")]
)
def test_too_many_pixels_are_refused_from_the_header(size, cause):
    png = encoded(scene(), "PNG")
    header = b"IHDR" + struct.pack(">II", *size) + png[24:29]
    with pytest.raises(UnreadablePicture, match=cause):
        decode_picture(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])


@given(st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 700), st.binary(min_size=1, max_size=4))
def test_damage_gives_a_picture_or_a_reason(kind, place, junk):
    data = encoded(scene(), kind, exif=exif(at=(1, 2), Artist="a", DateTimeOriginal="2020:01:02 03:04:05"))
    data = data[:place] + junk + data[place + len(junk) :]
    read_metadata(data)
    try:
        picture = decode_picture(data)
    except UnreadablePicture as error:
        assert str(error).endswith(".")
    else:
        assert pixels(picture.working_copy).shape == (picture.height, picture.width, 3)
