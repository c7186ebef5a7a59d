"""Draws faces into a depth buffer, each by the homography of its plane."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from belvedere.demo.camera import Camera, direction
from belvedere.demo.canvas import SUBPIXEL_BITS
from belvedere.demo.light import Light
from belvedere.demo.shapes import Face

# Cameras keep well away from every face, so one that reaches nearer than this is out of view.
NEAR_M = 1.0
FLOODLIGHTS_FROM = direction(205, -15)


class Raster:
    """`nearness` is one over the depth, and 0 where nothing is drawn. `paint` is RGB plus direct light."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self.nearness = np.zeros((camera.height, camera.width), np.float32)
        self.paint = np.zeros((camera.height, camera.width, 4), np.uint8)
        self.columns = np.arange(camera.width, dtype=np.float32)
        self.rows = np.arange(camera.height, dtype=np.float32)[:, None]

    def draw(self, faces: Sequence[Face], light: Light) -> None:
        source = FLOODLIGHTS_FROM if light.lamps_on else light.towards_sun
        skylight = direction(light.azimuth_deg, 50)
        for face, normal, pixels, plane in self._visible(faces, from_sun=False):
            facing = 0.5 if face.swivels else max(0.0, normal @ source)
            direct = 0.7 + 0.3 * facing if light.lamps_on else max(facing**0.7, 0.04)
            ambient = 0.86 + 0.14 * (normal @ skylight)
            self._fill(face, pixels, plane, np.diag([ambient] * 3 + [direct]), light.lamps_on)

    def draw_shadows(self, faces: Sequence[Face]) -> None:
        """Depth alone, of the faces turned away from the sun: a lit face then never shades itself."""
        for face, _, pixels, plane in self._visible(faces, from_sun=True):
            self._fill(face, pixels, plane, np.eye(4) if face.cutout else None, False)

    def _visible(
        self, faces: Sequence[Face], from_sun: bool
    ) -> Iterator[tuple[Face, np.ndarray, np.ndarray, np.ndarray]]:
        """Each face in view, nearest first, with its normal, corner pixels and nearness by pixel."""
        camera = self.camera
        corners = np.array([face.corners for face in faces])
        cutout, swivels = np.array([(face.cutout, face.swivels) for face in faces]).T
        centres = corners[swivels].mean(axis=1, keepdims=True)
        offsets = corners[swivels] - centres
        turned = offsets[..., :1] * direction(camera.heading_deg + 90, 0) + offsets * (0, 0, 1)
        corners[swivels] = (
            centres + turned + (np.abs(offsets[..., :1]) * camera.rotation[2] if from_sun else 0)
        )
        if from_sun:
            corners[cutout] += 0.5 * camera.rotation[2]
        normals = np.cross(corners[:, 3] - corners[:, 1], corners[:, 2] - corners[:, 0])
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        distances = np.sum(normals * (corners[:, 0] - camera.position), axis=1)
        pixels, depths = camera.project(corners)
        in_frame = (pixels.max(axis=1) > 0) & (pixels.min(axis=1) < (camera.width - 1, camera.height - 1))
        drawn = (
            in_frame.all(axis=1) & (depths.min(axis=1) > NEAR_M) & (cutout | ((distances > 0) == from_sun))
        )
        # A face seen edge-on has no usable plane.
        drawn &= np.abs(distances) > 0.004 * depths[:, 0]
        planes = normals @ np.linalg.inv(camera.matrix)
        for i in sorted(np.flatnonzero(drawn).tolist(), key=depths.mean(axis=1).__getitem__):
            yield faces[i], -np.sign(distances[i]) * normals[i], pixels[i], planes[i] / distances[i]

    def _fill(
        self, face: Face, pixels: np.ndarray, plane: np.ndarray, tint: np.ndarray | None, lamps_on: bool
    ) -> None:
        xs, ys = pixels.T.tolist()
        left, top = max(0, int(min(xs))), max(0, int(min(ys)))
        window = np.s_[top : int(max(ys)) + 2, left : int(max(xs)) + 2]
        a, b, c = plane.tolist()
        nearness = self.columns[window[1]] * a + (self.rows[window[0]] * b + c)
        outline = (pixels - (left, top)).astype(np.float32)
        mask = np.zeros(nearness.shape, np.uint8)
        cv2.fillConvexPoly(
            mask, (outline * 2**SUBPIXEL_BITS).astype(np.int32), (1,), cv2.LINE_8, SUBPIXEL_BITS
        )
        mask &= nearness > self.nearness[window]
        if not cv2.countNonZero(mask):
            return
        if tint is not None:
            width_px, height_px = np.hypot(*(outline[[2, 0]] - outline[3]).T)
            texture = cv2.transform(face.texture(width_px * 0.7, height_px * 0.7, lamps_on), tint)
            right, bottom = texture.shape[1] - 0.5, texture.shape[0] - 0.5
            edges = np.array([(-0.5, -0.5), (right, -0.5), (right, bottom), (-0.5, bottom)], np.float32)
            warp = cv2.getPerspectiveTransform(edges, outline)
            patch = cv2.warpPerspective(texture, warp, mask.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
            if face.cutout:
                mask &= patch[..., 3] > int(128 * tint[3, 3] * (face.floodlight if lamps_on else 1))
            cv2.copyTo(patch, mask, self.paint[window])
        cv2.copyTo(nearness, mask, self.nearness[window])
