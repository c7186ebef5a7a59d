"""The metadata that a camera would have written."""

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from belvedere.demo import site
from belvedere.demo.truth import Truth


def _sexagesimal(degrees: float) -> tuple[float, float, float]:
    minutes, seconds = divmod(degrees * 3600, 60)
    return *divmod(minutes, 60), round(seconds, 4)


def exif_for(photo: Truth) -> Image.Exif:
    exif = Image.Exif()
    exif[Base.Artist] = photo.photographer
    exif[Base.ImageDescription] = f"A simulated photo, rendered by Belvedere at {site.NAME}"
    exif[Base.Copyright] = "CC0 1.0 (simulated)"
    details = exif.get_ifd(IFD.Exif)
    details[Base.DateTimeOriginal] = f"{photo.taken_at:%Y:%m:%d %H:%M:%S}"
    if photo.focal_in_exif:
        details[Base.FocalLengthIn35mmFilm] = photo.focal_35mm
    if photo.tag:
        latitude, longitude = map(_sexagesimal, photo.tag)
        exif[IFD.GPSInfo] = {
            GPS.GPSLatitudeRef: "N",
            GPS.GPSLatitude: latitude,
            GPS.GPSLongitudeRef: "E",
            GPS.GPSLongitude: longitude,
        }
    return exif
