"""From a file's bytes to an upright sRGB working copy and a thumbnail."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from threading import Lock
from typing import cast

import pi_heif
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

WORKING_PX = 1024
THUMBNAIL_PX = 400
WORKING_QUALITY = 92  # Features are found in the working copy, and JPEG blocks would be among them.
THUMBNAIL_QUALITY = 80

# Above what cameras write: a 100-megapixel 8-bit TIFF, a phone's 200-megapixel JPEG.
MAX_FILE_BYTES = 400_000_000
MAX_JPEG_PIXELS = 260_000_000  # A baseline JPEG is decoded at reduced size; all else needs memory for it all.
MAX_OTHER_PIXELS = 120_000_000
MAX_SIDE_PX = 100_000  # Each row and column costs memory too, however thin the picture.
# Larger pictures that need memory for it all take turns, or each core would take a gigabyte for its own.
SIDE_BY_SIDE_PIXELS = 30_000_000

FORMATS = ("JPEG", "PNG", "HEIF", "TIFF", "WEBP")
TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # The limits above take its place.
warnings.filterwarnings("ignore", module=r"PIL\.")  # Remarks on odd metadata, which name no file.
_LARGE_PICTURES_TURN = Lock()


class UnreadablePicture(Exception):
    """Bytes that give no picture. The message is the reason, as a sentence."""


class TooLittleMemory(UnreadablePicture):
    """No fault of the file's, so it is worth trying again."""


@dataclass(frozen=True)
class Picture:
    """Two JPEGs without metadata. The width and height are the working copy's."""

    width: int
    height: int
    working_copy: bytes
    thumbnail: bytes


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise UnreadablePicture(
            f"The file has {size / 1e6:,.0f} MB; the limit is {MAX_FILE_BYTES / 1e6:.0f}."
        )


@contextmanager
def open_image(data: bytes) -> Iterator[Image.Image]:
    """The image with its header read, and leave to decode its pixels."""
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except UnidentifiedImageError:
        kinds = "The file is not a readable JPEG, PNG, HEIC, TIFF or WebP picture."
        raise UnreadablePicture(kinds if data else "The file is empty.") from None
    except Exception as error:  # Decoders answer damaged input with errors of every kind.
        raise _damaged(error) from error
    is_baseline = _is_jpeg(image) and not image.info.get("progressive")
    pixels, limit = image.width * image.height, MAX_JPEG_PIXELS if is_baseline else MAX_OTHER_PIXELS
    if pixels > limit:
        raise UnreadablePicture(
            f"The picture has {pixels / 1e6:,.0f} megapixels; the limit for its format is {limit / 1e6:.0f}."
        )
    if (side := max(image.size)) > MAX_SIDE_PX:
        raise UnreadablePicture(f"The picture is {side:,} px long; the limit is {MAX_SIDE_PX:,}.")
    is_large = pixels > SIDE_BY_SIDE_PIXELS and not is_baseline
    with _LARGE_PICTURES_TURN if is_large else nullcontext(), closing(image):
        yield image


def decode_picture(data: bytes) -> Picture:
    """Raises `UnreadablePicture` unless the whole picture can be decoded."""
    with open_image(data) as image:
        try:
            if _is_working_copy(image):
                size, working_copy = image.size, _without_metadata(data)
                image.draft(None, _fitted(size, THUMBNAIL_PX))
            else:
                image = _upright_srgb(image)
                size, working_copy = image.size, _jpeg(image, WORKING_QUALITY)
            small = image.resize(_fitted(size, THUMBNAIL_PX), Image.Resampling.HAMMING)
            return Picture(*size, working_copy, _jpeg(small, THUMBNAIL_QUALITY))
        except Exception as error:
            raise _damaged(error) from error


def _damaged(error: Exception) -> UnreadablePicture:
    if isinstance(error, MemoryError):
        return TooLittleMemory("There was too little memory to decode the picture.")
    cause = " ".join(str(error).split()) or type(error).__name__
    return UnreadablePicture(f"The picture is damaged or cut short: {cause.rstrip('.')}.")


def _is_jpeg(image: Image.Image) -> bool:
    return image.format in ("JPEG", "MPO")


def _is_working_copy(image: Image.Image) -> bool:
    plain = _is_jpeg(image) and image.mode == "RGB" and max(image.size) <= WORKING_PX
    return plain and _turn(image) is None and _foreign_profile(image) is None


def _turn(image: Image.Image) -> Image.Transpose | None:
    with suppress(Exception):  # Broken EXIF does not spoil the pixels.
        return TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    return None


def _foreign_profile(image: Image.Image) -> ImageCms.ImageCmsProfile | None:
    """The embedded colour profile, unless it is sRGB or broken."""
    if embedded := image.info.get("icc_profile"):
        with suppress(OSError, TypeError, ImageCms.PyCMSError):
            profile = ImageCms.ImageCmsProfile(io.BytesIO(embedded))
            return None if ImageCms.getProfileDescription(profile).startswith("sRGB") else profile
    return None


def _fitted(size: tuple[int, int], longest: int) -> tuple[int, int]:
    scale = min(1, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _upright_srgb(image: Image.Image) -> Image.Image:
    size = _fitted(image.size, WORKING_PX)
    # A reduced JPEG is rounded up to whole pixels; the box is the part that the original covers.
    _, box = (image.draft(None, size) if _is_jpeg(image) else None) or (None, None)
    image.load()  # TIFF and HEIC are turned by their decoders, which then drop the orientation tag.
    turn, profile = _turn(image), _foreign_profile(image)
    image = _opaque_8_bit(image).resize(size, Image.Resampling.LANCZOS, box, reducing_gap=2)
    if profile:
        with suppress(ImageCms.PyCMSError):  # A profile for another colour model than the pixels'.
            srgb = ImageCms.createProfile("sRGB")
            image = ImageCms.profileToProfile(image, profile, srgb, outputMode="RGB") or image
    image = image.convert("RGB")
    return image if turn is None else image.transpose(turn)


def _opaque_8_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Plain conversion would clip deep grey to white.
        deep = image.convert("F")
        brightest = cast(float, deep.getextrema()[1])
        white = next((level for level in (1, 255, 4095, 65535) if brightest <= level), brightest)
        return deep.point(lambda level: level * (255 / white)).convert("L")
    if image.has_transparency_data:
        layer = image if image.mode == "RGBA" else image.convert("RGBA")
        background = Image.new("RGB", image.size, "white")
        background.paste(layer, mask=layer)
        return background
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _jpeg(image: Image.Image, quality: int) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=quality, comment=b"", xmp=b"")
    return buffer.getvalue()


_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_END_OF_IMAGE = b"\xff\xd9"
_START_OF_SCAN = 0xDA
# Comments and application segments, but for Adobe's (0xEE), which says how the colours are coded.
_METADATA = {*range(0xE0, 0xEE), 0xEF, 0xFE}


def _without_metadata(jpeg: bytes) -> bytes:
    """The same coded pixels, without metadata or what phones append: previews, depth maps and videos."""
    kept, position, in_scan = [jpeg[:2]], 2, False
    while marker := _MARKER.search(jpeg, position):
        start = marker.start()
        if in_scan:
            kept.append(jpeg[position:start])
        if marker[0] == _END_OF_IMAGE:
            return b"".join([*kept, _END_OF_IMAGE])
        position = start + 2 + int.from_bytes(jpeg[start + 2 : start + 4])
        in_scan = marker[0][1] == _START_OF_SCAN
        if marker[0][1] not in _METADATA:
            kept.append(jpeg[start:position])
    return b"".join([*kept, jpeg[position:], _END_OF_IMAGE])
