"""Small picture files with real EXIF, for tests of what reads them."""

import io

import numpy as np
from PIL import ExifTags, Image

TAG_NUMBERS = {name: number for number, name in ExifTags.TAGS.items()}


def scene(seed=0, size=(96, 64)):
    """A smooth random picture that differs under every turn and flip."""
    pixels = np.random.default_rng(seed).integers(0, 256, (4, 6, 3), dtype=np.uint8)
    return Image.fromarray(pixels).resize(size, Image.Resampling.BILINEAR)


def exif(at=None, gps=None, Artist=None, Orientation=None, DateTime=None, **camera):
    tags = Image.Exif()
    top = {"Artist": Artist, "Orientation": Orientation, "DateTime": DateTime}
    tags.update({TAG_NUMBERS[name]: value for name, value in top.items() if value is not None})
    if camera:
        tags[ExifTags.IFD.Exif] = {TAG_NUMBERS[name]: value for name, value in camera.items()}
    if at:
        latitude, longitude = ((abs(angle) // 1, abs(angle) % 1 * 60, 0) for angle in at)
        tags[ExifTags.IFD.GPSInfo] = {
            1: "NS"[at[0] < 0], 2: latitude, 3: "EW"[at[1] < 0], 4: longitude, **(gps or {})
        }  # fmt: skip
    return tags


def encoded(image, kind="JPEG", **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def write_photo(path, seed=0, **tags):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encoded(scene(seed), exif=exif(**tags)))
    return path


def xmp(attributes="", elements=""):
    return f"""<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:exif="http://ns.adobe.com/exif/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"
        {attributes}>{elements}</rdf:Description></rdf:RDF></x:xmpmeta>""".encode()
