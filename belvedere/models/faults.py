"""Measures of craft and framing, turned into faults: 0 where there is none, 1 where it spoils the photo."""

import numpy as np

from belvedere.models.craft import MEASURES

# What each fault costs before training, in logits of the score.
FAULT_WEIGHTS = {
    "blurred": -2.0,
    "dark": -1.5,
    "murky": -0.5,
    "blown": -0.75,
    "tilted": -1.5,
    "no_headroom": -0.5,
    "strip": -0.5,
    "cut_off": -2.0,
    "tiny": -1.0,
}


def find_faults(craft: np.ndarray, framing: np.ndarray) -> np.ndarray:
    """A row of `FAULT_WEIGHTS`' faults for each photo of one site.

    `framing` holds a pose's roll_deg, subject_in_frame and frame_filled, or NaN for a photo without one.
    """
    pixels = dict(zip(MEASURES, craft.T, strict=True))
    roll_deg, subject_in_frame, frame_filled = framing.T
    posed = ~np.isnan(roll_deg)

    def or_typical(fault: np.ndarray) -> np.ndarray:
        # Having no pose is neither a fault nor a way to escape one.
        return np.where(posed, fault, fault[posed].mean() if posed.any() else 0)

    # Without straight uprights, as in a wood, the measured lean is noise.
    seen_tilt = _ramp(pixels["tilt_deg"], 1, 10) * _ramp(pixels["linearity"], 0.03, 0.06)
    faults = {
        "blurred": _ramp(pixels["sharpness"], 0.4, 0.1),
        # A good night photo is mostly dark, but its lights are bright and a fifth of it is lit.
        "dark": _ramp(pixels["highlights"], 0.8, 0.3),
        "murky": _ramp(pixels["brightness"], 0.3, 0.1),
        "blown": _ramp(pixels["blown"], 0.05, 0.5),
        "tilted": np.where(posed, _ramp(np.abs(roll_deg), 1, 10), seen_tilt),
        "no_headroom": _ramp(pixels["top_detail"], 0.3, 1.2),
        # Longer than any camera's frame: mostly banners cut from a photo, and too thin to show in a list.
        "strip": _ramp(pixels["aspect"], 2, 3),
        # Nobody fits in every outlying point, and half of the landmark is a fragment.
        "cut_off": or_typical(_ramp(subject_in_frame, 0.95, 0.4)),
        "tiny": or_typical(_ramp(frame_filled, 0.1, 0)),
    }
    return np.column_stack([faults[name] for name in FAULT_WEIGHTS]).astype(np.float32)


def _ramp(values: np.ndarray, start: float, end: float) -> np.ndarray:
    return np.clip((values - start) / (end - start), 0, 1)
