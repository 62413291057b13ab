"""Making an export, and opening it."""

from io import BytesIO

from PIL import Image

from game.export.order import ExportOrder
from game.export.run import run_order


def export(content, path, **options):
    shares = list(run_order(ExportOrder(content, path, **options)))
    assert all(0 <= share <= 1 for share in shares)
    return path


def colours_of(image):
    return {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}


def picture_at(path):
    return Image.open(BytesIO(path.read_bytes()))
