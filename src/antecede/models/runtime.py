"""ONNX Runtime, set up to be silent, offline and repeatable."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from antecede.errors import ModelError
from antecede.models.fingerprint import FLOAT_WEIGHTS, file_stamps

# The runtime reads this as it is imported, and then never starts its uploader.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

# Where a program imported the runtime before us, this is all that can still be done.
if os.environ["ORT_DISABLE_TELEMETRY"] == "1":
    onnxruntime.disable_telemetry_events()

# On a CPU the fused operator takes ten times as long as the addition and normalisation that it replaces.
_SLOW_FUSIONS = {"SkipLayerNormFusion"}
_WORKING_BYTES = 30_000_000
_INPUT_TYPES = {"int64": np.int64, "int32": np.int32, "float": np.float32}
RunGraph = Callable[..., list[Any]]  # from named arrays to the outputs
# Resolvers that differ only in their scheme or engine share the weights.
_loaded: WeakValueDictionary[tuple[Path, int, int, int], Any] = WeakValueDictionary()


class Graph:
    """Each call uses one thread, so no result depends on how many there are. Calls may run side by side."""

    def __init__(self, path: Path) -> None:
        self._path = path
        if not path.exists() and path.with_name(FLOAT_WEIGHTS).exists():
            raise ModelError(f"{path.parent} has float weights alone, so it can teach but cannot resolve")
        try:
            key = path, *file_stamps([path])[0]
            self._session = _loaded[key] = _loaded.get(key) or _load(path)
        except Exception as error:  # the runtime's errors share no narrower base
            raise ModelError(f"{path} is missing or is not an ONNX model") from error
        # NumPy's default integer has 32 bits on some platforms.
        kinds = {each.name: each.type for each in self._session.get_inputs()}  # such as "seq(tensor(int64))"
        self._types = {name: _INPUT_TYPES.get(kind.rpartition("(")[2].rstrip(")")) for name, kind in kinds.items()}
        self.takes_lists = all(kind.startswith("seq(") for kind in kinds.values())

    def __call__(self, **inputs: Any) -> list[Any]:
        """The graph's outputs for arrays given by name."""
        if self.takes_lists:
            return list(self.run_on_lists([inputs])[0])
        return self._run({name: np.asarray(values, self._types.get(name)) for name, values in inputs.items()})

    def run_on_lists(self, inputs: Sequence[dict[str, Any]]) -> list[Sequence[Any]]:
        """The outputs for each of several inputs, from one run of a graph that `takes_lists`."""
        lists = {name: [np.asarray(each[name], self._types.get(name)) for each in inputs] for name in inputs[0]}
        return list(zip(*self._run(lists), strict=True))

    def _run(self, inputs: dict[str, Any]) -> list[Any]:
        try:
            return list(self._session.run(None, inputs))
        except Exception as error:
            reason = str(error).splitlines()[0]
            raise ModelError(f"{self._path} does not fit the other files of its folder: {reason}") from error


def run_each(graph: RunGraph, inputs: Sequence[dict[str, Any]]) -> list[Sequence[Any]]:
    """The outputs for each of the inputs, exactly as if it were alone, but in one run where the graph allows."""
    if inputs and isinstance(graph, Graph) and graph.takes_lists:
        return graph.run_on_lists(inputs)
    return [graph(**each) for each in inputs]


def _load(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    # Threads would contend for the arena's lock, and a fork could leave it held.
    options.enable_cpu_mem_arena = False
    # Having freed a block this large, glibc keeps twice as much for reuse, and does not map it afresh for every run.
    np.empty(_WORKING_BYTES, np.uint8)
    return onnxruntime.InferenceSession(
        path, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOW_FUSIONS
    )
