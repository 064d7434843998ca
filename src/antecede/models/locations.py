"""From a model's name or path to the folders that hold its network and an engine's weights."""

from importlib.util import find_spec
from os import PathLike
from pathlib import Path

from antecede.errors import ModelError
from antecede.models.config import ModelConfig
from antecede.models.fingerprint import network_fingerprint

SHIPPED = Path(__file__).resolve().parents[1] / "model"
_LARGE_PACKAGE = "antecede_large"
_HOW_TO_INSTALL_LARGE = "the model large is not installed: in a clone of Antecede, run `pip install ./models/large`"


def find_model(model: str | PathLike[str] | None) -> Path:
    """The absolute path of a model's folder.

    Args:
        model: "default" or None, "large", or a folder. A model folder with one of those names is meant as a folder.

    Raises:
        ModelError: There is no such folder, or the large model is not installed.
    """
    if model is None:
        return SHIPPED
    path = Path(model)
    if not any(path.glob("*.json")):
        if str(path) == "default":
            return SHIPPED
        if str(path) == "large":
            if folder := _large_folder():
                return folder
            raise ModelError(_HOW_TO_INSTALL_LARGE)
    if not path.is_dir():
        raise ModelError(f"{path}: no such model folder")
    return path.resolve()


def portable_name(folder: Path) -> str | None:
    """What finds this folder again from another working directory or, if it is installed, on another machine."""
    if folder == SHIPPED:
        return None
    return "large" if folder == _large_folder() else str(folder)


def is_installed(folder: Path) -> bool:
    """Whether the folder came with a package, and so is known to be consistent."""
    return folder in (SHIPPED, _large_folder())


def _large_folder() -> Path | None:
    spec = find_spec(_LARGE_PACKAGE)
    return Path(spec.origin).resolve().parent if spec and spec.origin else None


def engine_file(folder: Path, engine: str, scheme: str) -> Path:
    """The file that holds an engine's settings. A chainer after "+" in its name has no file of its own."""
    model = engine.partition("+")[0]
    return folder / ("config.json" if model == "neural" else f"{model}-{scheme}.json")


def find_folders(folder: Path, engine: str, scheme: str) -> tuple[Path, Path]:
    """Where a model's network is, and where its engine's own file.

    A folder without a network runs on the shipped one. A folder without the engine borrows it from an installed
    model that has the very same network.

    Raises:
        ModelError: The engine is not to be had.
    """
    has_network = (folder / "config.json").exists()
    if engine_file(folder, engine, scheme).exists():
        return folder if has_network else SHIPPED, folder
    if is_installed(folder):
        start = "" if folder == SHIPPED else " --model large"
        raise ModelError(
            f"the {engine} engine is not shipped: fit it with `antecede train CORPUS{start} -o FOLDER "
            f"--engine {engine}`, and give that folder as the model"
        )
    if has_network:
        own = network_fingerprint(folder)
        for installed in filter(None, (SHIPPED, _large_folder())):
            has_engine = engine_file(installed, engine, scheme).exists()
            if has_engine and ModelConfig.read(installed / "config.json").fitted_to == own:
                return folder, installed
        raise ModelError(
            f"{folder} has no {engine} engine fitted to its encoder for the scheme {scheme}: "
            f"fit one with `antecede train CORPUS --model {folder} -o {folder} --engine {engine}`"
        )
    held = sorted(" for the scheme ".join(path.stem.rsplit("-", 1)) for path in folder.glob("*-*.json"))
    raise ModelError(f"{folder} has no {engine} model for the scheme {scheme}" + "".join(f"; it has {h}" for h in held))


def check_fitted(file: Path, fitted_to: str | None, network_folder: Path) -> None:
    """Refuse settings that were fitted to another network. Those of release 0.3.0 record none, and pass.

    Raises:
        ModelError: The file records a network other than the one in `network_folder`.
    """
    if fitted_to is None or is_installed(file.parent):
        return
    if is_installed(network_folder):
        actual = ModelConfig.read(network_folder / "config.json").fitted_to  # which spares hashing it
    else:
        actual = network_fingerprint(network_folder)
    if actual != fitted_to:
        raise ModelError(
            f"{file} was fitted to another encoder than the one in {network_folder}: "
            "put its own encoder's files beside it, or fit it again with `antecede train`"
        )
