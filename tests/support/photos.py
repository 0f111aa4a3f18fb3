import io

from PIL import ExifTags, Image

from accounts import actions

RED, BLUE = (220, 0, 0), (0, 0, 220)


def picture(size=(400, 400), kind="JPEG", orientation=1, **options):
    """Stored with a red left half and a blue right half, by a camera that says where it was."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    exif, written = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Orientation] = orientation
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = "Secret Street"
    image.save(written, kind, exif=exif, **options)
    return written.getvalue()


def corners(jpeg):
    """Top left, top right, bottom left and bottom right, each as R or B."""
    image = Image.open(io.BytesIO(jpeg))
    pixels = (image.getpixel((x, y)) for y in (20, 235) for x in (20, 235))
    return "".join("R" if red > blue else "B" for red, _green, blue in pixels)


def with_photo(who):
    """Give them a photo, and return its address."""
    user = getattr(who, "user", who)
    actions.wear_photo(user, picture())
    return f"/faces/{user.animal}/{user.photo_key}.jpg"
