"""Functions that the export tests share, to make an export and to open it."""

from io import BytesIO

from PIL import Image
from pypdf import PdfReader

from game.export.order import ExportOrder
from game.export.run import run_order


def export(content, path, **options):
    """Export to `path` and return it, checking that progress stays between 0 and 1."""
    shares = list(run_order(ExportOrder(content, path, **options)))
    assert all(0 <= share <= 1 for share in shares)
    return path


def words(path):
    """Return all the text of a PDF file, with single spaces between words."""
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def colours_of(image):
    """Return the set of colours in an image."""
    return {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}


def picture_at(path):
    """Return the image in a file, without keeping the file open."""
    return Image.open(BytesIO(path.read_bytes()))
