"""Inspecting matches, as Yang et al. do. Most stored photos are Oxford's, so chance too names that site."""

from pathlib import Path

from PIL import Image, ImageOps

SIDE_PX = 480
# Model-labelled, from the drawings of the pairs that any method matched with seeds 0 and 1.
UNRELATED = {
    ("keble_000155", "keble_000253"),
    ("magdalen_000524", "christ_church_000711"),
    ("trinity_000334", "oxford_000090"),
}


def is_unrelated(query: Path, match: Path) -> bool:
    return (query.stem, match.stem) in UNRELATED


def draw_pair(folder: Path, query: Path, match: Path) -> None:
    sheet = Image.new("RGB", (2 * SIDE_PX, SIDE_PX))
    for place, file in enumerate((query, match)):
        with Image.open(file) as picture:
            sheet.paste(ImageOps.pad(picture.convert("RGB"), (SIDE_PX, SIDE_PX)), (place * SIDE_PX, 0))
    folder.mkdir(exist_ok=True)
    sheet.save(folder / f"{query.stem} {match.stem}.jpg")
