"""The files that a user names, one by one or by their folders."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from antecede.folders import files_under

_READ_THROUGH = {".txt": ".ann", ".sgm": ".apf.xml"}  # a text that comes with its annotation
# The settings of annotation tools, each with the ending of the documents beside it
_SETTINGS = {
    **dict.fromkeys(["annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"], ".ann"),
    "label_config.xml": ".json",
}


def list_files(paths: Iterable[Path], *, skip: Iterable[Path] = ()) -> Iterator[tuple[Path, str]]:
    """Each file with the name that becomes its id.

    A folder gives all its files that are not hidden, and links are followed. What cannot be opened is listed
    too, so that reading it gives an error.

    Args:
        paths: Files and folders.
        skip: Folders to leave out.
    """
    skipped = [path.resolve() for path in skip]
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises without permission
            yield path, str(path)
            continue
        files = files_under(path)
        listed, endings = set(files), {file.suffix for file in files}
        for file in files:
            if _SETTINGS.get(file.name) in endings:
                continue
            has_annotation = file.suffix in _READ_THROUGH and file.with_suffix(_READ_THROUGH[file.suffix]) in listed
            if not has_annotation and not any(Path(os.path.realpath(file)).is_relative_to(out) for out in skipped):
                yield file, file.relative_to(path).as_posix()
