from dataclasses import replace

import numpy as np
import pytest

from belvedere.demo.photos import develop, plan
from belvedere.models.object_box import Box, FeatureMap, inside_boxes, top_channels
from tests.models.simulated_scene import SIZE, crowd, view_graph
from tests.photo_files import encoded, scene


def test_the_top_channels_are_those_of_the_whole_site():
    sums = np.array([[9, 0, 4, 4, 3], [0, 1, 4, 4, 3], [0, 1, 4, 4, 4]])
    assert top_channels(sums) == [2, 3, 4]


def test_the_box_spans_all_that_is_above_the_mean_of_the_chosen_channels():
    values = np.zeros((3, 10, 20), np.float16)
    values[0, 2:4, 3:5] = values[1, 6:8, 10:12] = values[2, 0, 19] = 8
    stored = FeatureMap.from_bytes(FeatureMap(values).to_bytes())
    # Each cell is 10 px, and fades out over the 5 px round it.
    assert stored.box([0, 1], 200, 100) == Box(25, 15, 125, 85)


@pytest.mark.parametrize("size", [(400, 1), (20, 20)])
def test_a_sliver_keeps_a_box_inside_its_frame(size):
    found = FeatureMap.of(encoded(scene(size=size)))
    box = found.box(top_channels([found.channel_sums]), *size)
    assert 0 <= box.left < box.right <= size[0] and 0 <= box.top < box.bottom <= size[1]


def test_vgg_finds_a_building_in_a_corner():
    photo = next(photo for photo in plan() if photo.shows_landmark and photo.quality > 2.5)
    picture = scene(size=(384, 288)).point(lambda level: 150 + level // 8)
    picture.paste(develop(photo).crop(photo.box).resize((160, 128)), (208, 144))
    found = FeatureMap.of(encoded(picture))
    box = found.box(top_channels([found.channel_sums]), 384, 288)
    assert box.holds(np.array([[288, 208], [100, 208], [288, 60]])).tolist() == [True, False, False]


def test_only_matches_inside_both_boxes_stay_and_the_frames_are_whole():
    graph, whole = view_graph(crowd(3)), Box(0, 0, *SIZE)
    boxed = inside_boxes(graph, {1: whole, 2: replace(whole, right=512), 3: Box(0, 0, 1, 1)})
    assert list(boxed.matches) == [(1, 2)] and boxed.views is graph.views
    on_the_left = np.flatnonzero(graph.views[2].xy[:, 0] <= 512)
    assert boxed.matches[1, 2].indices[:, 1].tolist() == on_the_left.tolist()
