"""The program that redraws one picture, from standard input to standard output. `pictures.redraw` runs it.

A file of a few kilobytes can unpack to gigabytes, and its header does not say how many. In a process of its own the
system holds it to a limit, takes all the memory back afterwards, and keeps a decoder's crash away from the site.
"""

import math
import sys

import pyvips

MEMORY_MEGABYTES = 270
# Up to this size, a picture of any kind and ordinary shape fits in that memory.
ALWAYS_FITS_MEGAPIXELS = 16
LOADERS = ("Jpeg", "Png", "Webp", "Nsgif")
# How a HEIC file with no colour profile says that it is in Display P3 (ITU-T H.273).
P3_PRIMARIES = 12


def main(side: int, max_megapixels: int, *, square: bool) -> None:
    pyvips.cache_set_max(0)
    pyvips.concurrency_set(1)
    pyvips.operation_block_set("VipsForeignLoad", True)
    for loader in LOADERS:
        pyvips.operation_block_set(f"VipsForeignLoad{loader}", False)

    data, pixels = sys.stdin.buffer.read(), 0
    try:
        source = open_within_limit(data)
        pixels = math.prod(source.size)
        if pixels > max_megapixels * 10**6:
            sys.exit("refused: pixels")
        picture = squared(source, side) if square else source.shrunk(side)
        sys.stdout.buffer.write(picture.webpsave_buffer(Q=85, keep="none"))
    except (pyvips.Error, MemoryError, ValueError, EOFError, RuntimeError, SyntaxError, OSError):
        # Decoders report a want of memory as they report damage.
        sys.exit("refused: heavy" if pixels > ALWAYS_FITS_MEGAPIXELS * 10**6 else "refused: kind")


def limit_memory() -> None:
    """Only on Linux: other systems have no such limit, or do not enforce it."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MEGABYTES * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class Streamed:
    """A picture in a format that libvips decodes, shrinking it as it loads."""

    def __init__(self, data: bytes) -> None:
        header = pyvips.Image.new_from_buffer(data, "", access="sequential")
        self.data, self.size = data, (header.width, header.height)

    def shrunk(self, side: int) -> pyvips.Image:
        # Given as an argument, `fail_on` would not reach the loader, and a file that is cut short would end in grey.
        options = {"size": "down", "output_profile": "srgb", "option_string": "fail_on=error"}
        return pyvips.Image.thumbnail_buffer(self.data, side, **options)


class WebP(Streamed):
    def shrunk(self, side: int) -> pyvips.Image:
        # The decoder shrinks it. No side may round down to nothing.
        scale = min(1, max(side / max(self.size), 1 / min(self.size)))
        picture = pyvips.Image.webpload_buffer(self.data, scale=scale, access="sequential", fail_on="error")
        return picture.thumbnail_image(side, size="down", output_profile="srgb")


class Heic:
    """A HEIC picture, which the libvips wheel cannot decode. pi-heif does, and turns it upright too."""

    def __init__(self, data: bytes) -> None:
        # Imported late, since this program starts afresh for every picture.
        import pi_heif

        pi_heif.options.DECODE_THREADS = 1
        self.file = pi_heif.open_heif(data)
        self.size = self.file.size

    def shrunk(self, side: int) -> pyvips.Image:
        pixels, info, bands = self.file.data, self.file.info, len(self.file.mode)
        picture = pyvips.Image.new_from_memory(pixels, *self.file.size, bands, "uchar")
        picture = picture.copy(interpretation="srgb" if bands >= 3 else "b-w")
        options = {"size": "down", "output_profile": "srgb"}
        if profile := info.get("icc_profile"):
            picture.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
        elif info.get("nclx_profile", {}).get("color_primaries") == P3_PRIMARIES:
            options["input_profile"] = "p3"
        return picture.thumbnail_image(side, **options)


def open_within_limit(data: bytes) -> Streamed | Heic:
    if data[8:12] == b"WEBP":
        # To read its header, libvips reserves a whole frame. It never uses it, but the limit would count it.
        webp = WebP(data)
        limit_memory()
        return webp
    limit_memory()
    return Heic(data) if data[4:8] == b"ftyp" else Streamed(data)


def squared(source: Streamed | Heic, side: int) -> pyvips.Image:
    short, long = sorted(source.size)
    picture = source.shrunk(math.ceil(long * side / short) if short > side else long)
    side = min(side, picture.width, picture.height)
    # Faces are usually above the middle.
    return picture.crop((picture.width - side) // 2, (picture.height - side) // 4, side, side)


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), square=sys.argv[3] == "square")
