"""The file that sets up an annotation tool for a folder of drafts."""

import logging
from collections.abc import Callable, Iterable
from typing import NamedTuple

from antecede.corpora import brat, label_studio
from antecede.corpora.labels import UNTYPED
from antecede.errors import InputError
from antecede.models.config import ModelConfig
from antecede.models.locations import SHIPPED
from antecede.writing import OutputFolder

logger = logging.getLogger(__name__)


class _Tool(NamedTuple):
    file: str
    ending: str  # of its drafts
    labels_in: Callable[[str], set[str]]
    configuration: Callable[[Iterable[str]], str]


_TOOLS = {
    "brat": _Tool("annotation.conf", ".ann", brat.labels_in, brat.configuration),
    "label-studio": _Tool("label_config.xml", ".json", label_studio.labels_in, label_studio.configuration),
}


def write_configuration(format: str, folder: OutputFolder) -> None:
    """Add the configuration of the format's tool, if it has one, for the drafts in a folder. The user's own is kept."""
    if format not in _TOOLS:
        return
    tool = _TOOLS[format]
    try:
        folder.check([tool.file])
    except InputError:
        logger.warning("%s is not as Antecede wrote it, and is left as it is", folder.path / tool.file)
        return
    used: set[str] = set()
    for name in folder.names():
        if name.endswith(tool.ending) and folder.is_intact(name):
            content = (folder.path / name).read_text("utf-8")
            used |= tool.labels_in(content)
    folder.write({tool.file: tool.configuration(_labels(used))})


def _labels(used: set[str]) -> list[str]:
    """With the other types of the nearest scheme, which a mention that the draft missed may need."""
    schemes = ModelConfig.read(SHIPPED / "config.json").schemes.values()
    nearest = max((scheme.types for scheme in schemes), key=lambda types: (len(used.intersection(types)), len(types)))
    return [*sorted(used.union(nearest) - {UNTYPED}), UNTYPED]
