import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageEnhance, ImageFilter

from belvedere.models.craft import MEASURES, measure_craft
from belvedere.models.faults import FAULT_WEIGHTS, find_faults


def facade(sky="skyblue", wall="wheat", window="sienna", taper=0):
    """A wall of windows under a sky. With a taper its uprights converge, as they do from below."""
    picture = Image.new("RGB", (800, 600), sky)
    draw = ImageDraw.Draw(picture)

    def box(left, top, right, bottom, colour):
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        draw.polygon([(400 + (x - 400) * (1 - taper * (600 - y) / 600), y) for x, y in corners], colour)

    box(150, 150, 650, 600, wall)
    for x in range(180, 620, 60):
        for y in range(180, 560, 100):
            box(x, y, x + 25, y + 70, window)
    return picture


def faults(picture):
    [row] = find_faults(measure_craft(picture)[None], np.full((1, 3), np.nan))
    return {name for name, size in zip(FAULT_WEIGHTS, row, strict=True) if size > 0.3}


@pytest.mark.parametrize(
    "picture, expected",
    [
        (facade(), set()),
        (facade(taper=0.3), set()),
        (facade(sky="midnightblue", wall="#996622", window="lightyellow"), set()),
        (facade().filter(ImageFilter.GaussianBlur(3)), {"blurred"}),
        (facade().filter(ImageFilter.BoxBlur((8, 0))), {"blurred"}),
        (ImageEnhance.Brightness(facade()).enhance(0.35), {"dark"}),
        (facade(sky="white"), {"blown"}),
        (facade().crop((0, 200, 800, 600)), {"no_headroom"}),
        (facade().crop((0, 0, 800, 280)), {"strip"}),
    ],
    ids=["sound", "from below", "floodlit", "soft", "shaken", "dark", "white sky", "beheaded", "banner"],
)
def test_each_fault_is_found_and_no_other(picture, expected):
    assert faults(picture) == expected


@given(st.floats(-15, 15))
def test_tilt_is_measured_to_about_a_degree(angle):
    turned = facade().rotate(angle, Image.Resampling.BICUBIC, fillcolor="skyblue")
    assert measure_craft(turned)[MEASURES.index("tilt_deg")] == pytest.approx(abs(angle), abs=1.5)


@pytest.mark.parametrize("size", [(1, 1), (1024, 1), (3, 1024)])
@pytest.mark.parametrize("colour", ["black", "white"])
def test_a_blank_sliver_has_finite_measures(size, colour):
    measures = measure_craft(Image.new("RGB", size, colour))
    assert (measures.dtype, measures.shape) == (np.float32, (len(MEASURES),))
    assert np.isfinite(measures).all()
