"""Short ways to make a zip or a folder of files, and to read a workbook back."""

import io
import zipfile

from python_calamine import CalamineWorkbook


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """Return the bytes of a zip of these texts or bytes, which are given by name."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def download(path, files):
    """Write files, given by name, into a zip or a folder as the path's ending says. Return it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".zip":
        path.write_bytes(zipped(files))
        return path
    for name, content in files.items():
        if name.endswith("/"):
            (path / name).mkdir(parents=True)
        else:
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def moodle(name, number):
    """Return the name of the folder that Moodle gives to a student."""
    return f"{name}_{number}_assignsubmission_file_"


def tabs_in(path):
    """Return the rows of each tab of a workbook, by the tab's title."""
    with CalamineWorkbook.from_path(path) as book:
        return {
            title: book.get_sheet_by_name(title, load_merged_cells=False).to_python()
            for title in book.sheet_names
        }
