"""ONNX Runtime, set up to be silent, offline and repeatable."""

import os
from pathlib import Path
from threading import Lock
from typing import Any

from antecede.errors import ModelError

# The runtime reads this as it is imported; its own call for turning telemetry off comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

# On a CPU the fused operator takes ten times as long as the addition and normalisation that it replaces.
_SLOW_FUSIONS = {"SkipLayerNormFusion"}


class Graph:
    """Each call uses one thread, so no result depends on how many there are. Calls may run side by side.

    Cores that share a session also share its scratch memory, which costs a tenth of their speed. So concurrent
    calls get sessions of their own, up to `copies`.
    """

    def __init__(self, path: Path, copies: int = 1) -> None:
        self._path, self._unloaded = path, copies - 1
        self._shared = self._load()
        self._idle = [self._shared]
        self._lock = Lock()

    def _load(self) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it would keep a plan for every length of input
        try:
            return onnxruntime.InferenceSession(
                self._path, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOW_FUSIONS
            )
        except Exception as error:  # the runtime's errors share no narrower base
            raise ModelError(f"{self._path} is missing or is not an ONNX model") from error

    def __call__(self, **inputs: Any) -> list[Any]:
        with self._lock:
            if not self._idle and self._unloaded:
                self._unloaded -= 1
                self._idle.append(self._load())
            session = self._idle.pop() if self._idle else None
        try:
            return list((session or self._shared).run(None, inputs))
        finally:
            if session:
                self._idle.append(session)
