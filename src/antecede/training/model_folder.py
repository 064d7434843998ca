"""Writing a model folder: built aside, and published whole without harm to what the folder holds."""

import json
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from antecede.engines.names import ENGINES, PAPER_MODELS
from antecede.errors import InputError
from antecede.models.fingerprint import FLOAT_WEIGHTS, network_files, network_fingerprint
from antecede.models.locations import SHIPPED, engine_file, is_installed
from antecede.models.schemes import SCHEMES
from antecede.writing import InputFiles, OutputFolder

_NETWORK_NAMES = ("config.json", "encoder.onnx", "mentions.onnx", "pairs.onnx", "tokenizer.json", FLOAT_WEIGHTS)


def copy_network(source: Path, target: Path) -> None:
    """What is fitted to a network keeps a copy of it, and so outlives the release that shipped that network."""
    for file in _all_network_files(source):
        shutil.copyfile(file, target / file.name)


@contextmanager
def writing_model(
    output: Path, start: Path, engines: Sequence[str], schemes: Sequence[str], inputs: Sequence[Path], *, force: bool
) -> Iterator[Path]:
    """Gives a workspace. If the block ends well, what it built in the workspace's `model` folder is published.

    Args:
        output: The model folder to write.
        start: The model that the work starts from. Only that one may be trained further in place.
        engines: Those that will be written.
        schemes: Those that classical engines will be written for.
        inputs: The corpora, texts and teachers, which are never replaced.
        force: Also replace another model, and files that were edited or are not ours.

    Raises:
        InputError: Before the block, if publishing would lose something.
    """
    in_place = output.resolve() == start
    if is_installed(output.resolve()) and not force:
        raise InputError(f"{output} is an installed model: choose another output")
    keeps_network = "neural" not in engines and network_fingerprint(output) == network_fingerprint(_network_of(start))
    with OutputFolder(output, InputFiles(inputs if in_place else [*inputs, start]), force=force) as folder:
        fitted = [engine_file(output, engine, scheme) for engine in engines for scheme in schemes]
        holds_other_work = (network_files(output) and not keeps_network) or any(file.exists() for file in fitted)
        if holds_other_work and not in_place and not force and _is_model(output):
            raise InputError(
                f"{output} already holds a model, which this run would replace: go on from it with "
                f"--model {output}, choose another output, or use --force"
            )
        names = [file.name for file in fitted] + ["README.md" if each == "neural" else f"{each}.md" for each in engines]
        names += [file.with_suffix(".npz").name for file in fitted if file.name.startswith("cocktail")]
        if not keeps_network:
            names += [*_NETWORK_NAMES, *(file.name for file in network_files(output))]
        unrecorded = _unrecorded_engines(output) if "neural" in engines else {}
        folder.check([*names, *unrecorded])
        built = folder.workspace / "model"
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir()
        try:
            yield folder.workspace
            new = [file for file in built.iterdir() if not (keeps_network and file in _all_network_files(built))]
            stale = {file.name for file in _all_network_files(output)} - {file.name for file in built.iterdir()}
            folder.write(unrecorded)
            folder.publish(new)
            folder.remove(() if keeps_network else stale)
        finally:
            shutil.rmtree(built)
        folder.clear_workspace()


def _network_of(folder: Path) -> Path:
    return folder if (folder / "config.json").exists() else SHIPPED


def _all_network_files(folder: Path) -> list[Path]:
    others = (folder / "config.json", folder / FLOAT_WEIGHTS)
    return [*network_files(folder), *filter(Path.exists, others)]


def _engine_files(folder: Path) -> list[Path]:
    classical = [engine for engine in (*ENGINES, *PAPER_MODELS) if engine != "neural"]
    files = (engine_file(folder, engine, scheme) for engine in classical for scheme in SCHEMES)
    return list(filter(Path.exists, files))


def _is_model(folder: Path) -> bool:
    return (folder / "encoder.onnx").exists() or (folder / FLOAT_WEIGHTS).exists() or bool(_engine_files(folder))


def _unrecorded_engines(folder: Path) -> dict[str, str]:
    """Release 0.3.0's classical files, with the network that they run on now written in before it is replaced."""
    recorded = {}
    for file in _engine_files(folder):
        try:
            stored = json.loads(file.read_bytes())
        except ValueError:
            continue  # it will not open with any network
        if isinstance(stored, dict) and not stored.get("fitted_to"):
            recorded[file.name] = json.dumps(stored | {"fitted_to": network_fingerprint(_network_of(folder))}, indent=1)
    return recorded
