"""Telling one set of weights from another."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

FLOAT_WEIGHTS = "weights.safetensors"  # for training further; resolving never reads them
_DIGITS = 16


def fingerprint(paths: Iterable[Path]) -> str:
    """A short hash of the files' contents, in the order given."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:_DIGITS]


def file_stamps(paths: Iterable[Path]) -> list[tuple[int, int, int]]:
    """What changes when any of the files is replaced or edited. Unlike a fingerprint, it reads none of them."""
    return [(status.st_ino, status.st_size, status.st_mtime_ns) for status in map(Path.stat, paths)]


def network_files(folder: Path) -> list[Path]:
    """The files that decide what a folder's network makes of a text: its graphs, their weights, and its word pieces."""
    patterns = ("encoder.onnx", "encoder.*.data", "mentions.onnx", "pairs.onnx", "tokenizer.json")
    return [path for pattern in patterns for path in sorted(folder.glob(pattern))]


def network_fingerprint(folder: Path) -> str:
    """What thresholds, calibration and classical weights record of the network that they were fitted to."""
    return fingerprint(network_files(folder))
