import io

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from belvedere.models import neighbours
from belvedere.models.features import Features, extract_features
from belvedere.models.matching import match, screen
from belvedere.models.pairs import Match


def texture(seed, size=(480, 360)):
    noise = np.random.default_rng(seed).integers(0, 256, (size[1] // 8, size[0] // 8, 3), np.uint8)
    return Image.fromarray(cv2.resize(noise, size, interpolation=cv2.INTER_CUBIC))


def seen_from_aside(picture):
    return picture.transform(picture.size, Image.Transform.PERSPECTIVE, (1.1, 0.1, -30, 0.1, 1, -9, 6e-4, 0))


def stamped(picture, place):
    picture, text = picture.copy(), "Stock 2024-06-01 #8@&"
    draw, (width, height) = ImageDraw.Draw(picture), picture.size
    y = {"banner": height - 22, "middle": height / 2}[place]
    draw.rectangle((0, y - 22, width, y + 22), "black")
    draw.text((width / 2, y), text, "white", anchor="mm", font_size=30)
    return picture


def compare(a, b):
    return match(extract_features(a), extract_features(b))


def recompressed(picture):
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=40)
    return Image.open(buffer)


@given(st.integers(0, 1000), st.booleans())
def test_neighbours_equal_a_brute_force_search_in_int8_and_float32(seed, int8):
    random = np.random.default_rng(seed)
    a = random.random((300, 128)) ** 4
    b = np.concatenate(
        [a[:100] + random.random((100, 128)) * random.random((100, 1)), random.random((50, 128)) ** 4]
    )
    a, b = (
        np.rint(256 * rows / np.linalg.norm(rows, axis=1, keepdims=True)).astype(np.int8) for rows in (a, b)
    )
    gaps = 256**2 - a.astype(int) @ b.T.astype(int)
    best, second = np.sort(gaps, axis=1)[:, :2].T
    chosen = np.flatnonzero(best.clip(min=1) < 0.64 * second)
    expected = [[i, j] for i in chosen if gaps[:, (j := gaps[i].argmin())].argmin() == i]
    with pytest.MonkeyPatch.context() as patch:
        if not int8:
            patch.setattr(neighbours, "has_fast_int8", lambda: False)
        assert neighbours.mutual_neighbours(a, b).tolist() == expected != []


def test_two_views_of_a_wall_match_and_two_walls_do_not():
    found = compare(texture(0), seen_from_aside(texture(0)))
    assert len(found) > 200 and not found.is_copy
    assert np.array_equal(Match.from_bytes(found.to_bytes()).indices, found.indices)
    assert compare(texture(0), texture(1)) is None


def test_the_screen_ranks_the_same_wall_first():
    pictures = texture(0), texture(1), seen_from_aside(texture(0))
    first, *others = (extract_features(picture).descriptors[:512] for picture in pictures)
    unrelated, related = screen(first, others)
    assert unrelated < 3 and related > 50


@pytest.mark.parametrize("size", [(480, 360), (400, 520)])
@pytest.mark.parametrize("place", ["banner", "middle"])
def test_a_shared_watermark_is_no_match(place, size):
    a, b = stamped(texture(0), place), stamped(texture(1, size), place)
    assert len(neighbours.mutual_neighbours(*(extract_features(p).descriptors for p in (a, b)))) > 40
    assert compare(a, b) is None


def test_a_shared_frame_is_no_match_and_a_watermark_hides_none():
    a, b = texture(9), texture(9)
    a.paste(texture(0, (400, 288)), (40, 36))
    b.paste(texture(1, (400, 288)), (40, 36))
    assert compare(a, b) is None
    assert len(compare(stamped(texture(0), "banner"), stamped(seen_from_aside(texture(0)), "banner"))) > 150


@pytest.mark.parametrize(
    "change",
    [
        recompressed,
        lambda picture: picture.resize((240, 180)),
        lambda picture: picture.crop((60, 20, 400, 300)),
        lambda picture: ImageOps.expand(picture, 30, "white"),
        lambda picture: stamped(picture, "banner"),
    ],
)
def test_a_changed_copy_is_a_copy(change):
    assert compare(texture(0), change(texture(0))).is_copy


@pytest.mark.parametrize("size", [(1, 1), (300, 200)])
def test_a_blank_picture_has_no_features(size):
    features = extract_features(Image.new("RGB", size, "white"))
    assert len(Features.from_bytes(*size, features.to_bytes())) == 0


def test_the_porto_sets_share_no_edge_by_their_banners(shared_data):
    def features(folder, numbers):
        files = sorted((shared_data / folder).iterdir())
        return [extract_features(Image.open(files[number]).convert("RGB")) for number in numbers]

    halls, towers = features("porto-city-hall", [10, 28, 37, 39, 57, 73]), features("porto-clerigos", [8, 47])
    assert not any(match(hall, tower) for hall in halls for tower in towers)
