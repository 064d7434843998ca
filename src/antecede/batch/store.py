"""Where a batch's parts wait, and how they become the output."""

import gzip
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from antecede.errors import InputError
from antecede.extras import needing
from antecede.files import encode, replacing, write_whole
from antecede.formats.outputs import FOLDER_FORMATS, JSON_FORMATS, Output, Piece


class PartStore:
    """For a folder, the parts are the output. For a file, they lie in a hidden folder beside it until all are done."""

    def __init__(self, target: Path, output: Output) -> None:
        self.target, self.output = target, output
        self.is_folder = target.is_dir() or not target.suffix or output.format in FOLDER_FORMATS
        self.folder = target if self.is_folder else target.with_name(f".{target.name}.parts")
        self._state = self.folder / ".antecede"
        if not self.is_folder and target.suffix == ".parquet":
            if output.format not in JSON_FORMATS:
                raise InputError(f"Parquet can hold only the formats {', '.join(JSON_FORMATS)}")
            with needing("parquet"):
                import pyarrow  # noqa: F401  (to fail before the work, not after it)

    @contextmanager
    def claimed(self, settings: dict[str, Any]) -> Iterator[None]:
        self._state.mkdir(parents=True, exist_ok=True)
        saved = self._state / "settings.json"
        try:
            with FileLock(self._state / "lock", timeout=0):
                earlier = json.loads(saved.read_bytes()) if saved.exists() else settings
                if changed := [name for name in settings if earlier.get(name) != settings[name]]:
                    raise InputError(
                        f"{self.target} was begun with other settings ({', '.join(changed)}): use those, "
                        f"or delete {self.folder} to start again"
                    )
                write_whole(saved, json.dumps(settings, indent=1))
                for leftover in self.folder.glob(".*.tmp"):
                    leftover.unlink()
                yield
        except Timeout as error:
            raise InputError(f"another batch is writing {self.target}") from error
        if not self.is_folder:
            shutil.rmtree(self.folder)

    def _part(self, part: int) -> Path:
        return self.folder / f"part-{part:07}.{self.output.ending}"

    def _receipt(self, part: int) -> Path:
        return self._state / f"{part}.json"

    def has(self, part: int) -> bool:
        return self._receipt(part).exists() and (self.output.format in FOLDER_FORMATS or self._part(part).exists())

    def errors(self, part: int) -> list[str]:
        return list(json.loads(self._receipt(part).read_bytes()))

    def write(self, part: int, pieces: list[Piece | InputError]) -> None:
        """The receipt comes last, so a part without one is simply done again."""
        for piece in pieces:
            for name, text in piece.items() if isinstance(piece, dict) else ():
                write_whole(self.folder / name, text)
        if self.output.format not in FOLDER_FORMATS:
            opening, closing = self.output.frame() if self.is_folder else ("", "")
            write_whole(
                self._part(part), "".join([opening, *(piece for piece in pieces if isinstance(piece, str)), closing])
            )
        write_whole(self._receipt(part), json.dumps([str(piece) for piece in pieces if isinstance(piece, InputError)]))

    def finish(self, parts: int) -> None:
        if self.is_folder:
            return None
        paths = [self._part(part) for part in range(parts)]
        with replacing(self.target) as scratch:
            if self.target.suffix == ".parquet":
                return _write_parquet([path for path in paths if path.stat().st_size], scratch)
            opening, closing = map(encode, self.output.frame())
            with gzip.open(scratch, "wb", 6) if self.target.suffix == ".gz" else scratch.open("wb") as stream:
                stream.write(opening)
                for path in paths:
                    stream.write(path.read_bytes())
                stream.write(closing)
        return None


def _write_parquet(parts: list[Path], target: Path) -> None:
    import pyarrow
    from pyarrow.parquet import ParquetWriter

    def rows(part: Path) -> Any:
        return [json.loads(line) for line in part.read_bytes().splitlines()]

    try:
        schemas = [pyarrow.schema(pyarrow.array(rows(part)).type) for part in parts] or [pyarrow.schema([])]
        schema = pyarrow.unify_schemas(schemas, promote_options="permissive")
        with ParquetWriter(target, schema) as writer:
            for part in parts:
                writer.write_table(pyarrow.Table.from_pylist(rows(part), schema))
    except (pyarrow.ArrowException, UnicodeError) as error:
        raise InputError(
            f"the records do not fit one Parquet schema ({error}); they are in {parts[0].parent}"
        ) from error
