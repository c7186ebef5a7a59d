"""The columns of a table of photos, each with its other spellings, best first."""

# fmt: off
COLUMNS = {
    "file": ("file path", "path", "source file", "image path", "photo path", "file name", "image file",
             "photo file", "image", "photo", "picture", "image name", "photo name"),
    "folder": ("directory", "folder path", "folder name"),
    "image_url": ("photo url", "picture url", "download url", "file url", "url l", "url c", "url z", "url o",
                  "url"),
    "id": ("photo id", "image id", "picture id", "source ref", "identifier"),
    "account": ("owner", "owner id", "user id", "photographer id", "author id", "nsid", "user nsid"),
    "photographer": ("photographer name", "author", "author name", "artist", "creator", "owner name",
                     "user name", "user", "user nickname", "taken by", "credit", "exif artist",
                     "ifd0 artist"),
    "latitude": ("lat", "gps latitude", "gps lat", "decimal latitude", "latitude deg", "lat deg", "lat dd",
                 "composite gps latitude", "exif gps latitude", "gps gps latitude"),
    "longitude": ("lon", "lng", "long", "gps longitude", "gps lon", "gps lng", "gps long",
                  "decimal longitude", "longitude deg", "lon deg", "lon dd",
                  "composite gps longitude", "exif gps longitude", "gps gps longitude"),
    "coordinates": ("lat lon", "lat lng", "lat long", "gps position", "gps", "gps coordinates",
                    "composite gps position", "wkt", "geometry"),
    "latitude_ref": ("gps latitude ref", "exif gps latitude ref", "gps gps latitude ref"),
    "longitude_ref": ("gps longitude ref", "exif gps longitude ref", "gps gps longitude ref"),
    "taken_at": ("date taken", "taken", "taken on", "taken date", "date time original",
                 "exif date time original", "exif ifd date time original", "captured at", "capture date time",
                 "capture date", "capture time", "date time", "timestamp", "date", "time"),
    "time": ("time taken", "time of day", "capture time"),
    "utc_offset": ("offset time original", "exif offset time original", "exif ifd offset time original"),
    "date_taken_unknown": (),  # Flickr's mark on a time of taking that is merely the upload time.
    "uploaded_at": ("date upload", "date uploaded", "upload date", "uploaded", "upload time", "posted at",
                    "date posted", "posted"),
    "title": ("caption",),
    "licence": ("license", "licence name", "license name", "rights"),
    "page_url": ("page", "photo page", "permalink", "link"),
}
# fmt: on
