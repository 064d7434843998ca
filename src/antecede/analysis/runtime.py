"""ONNX Runtime, set up to be silent, offline and repeatable."""

import os
from pathlib import Path
from typing import Any

from antecede.errors import ModelError

# The runtime reads this as it is imported; its own call for turning telemetry off comes too late.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import onnxruntime

# On a CPU the fused operator takes ten times as long as the addition and normalisation that it replaces.
_SLOW_FUSIONS = {"SkipLayerNormFusion"}


class Graph:
    """Each call uses one thread, so no result depends on how many there are. Calls may run side by side."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        options.enable_mem_pattern = False  # it would keep a plan for every length of input
        try:
            self._session = onnxruntime.InferenceSession(
                path, options, providers=["CPUExecutionProvider"], disabled_optimizers=_SLOW_FUSIONS
            )
        except Exception as error:  # the runtime's errors share no narrower base
            raise ModelError(f"{path} is missing or is not an ONNX model") from error

    def __call__(self, **inputs: Any) -> list[Any]:
        return list(self._session.run(None, inputs))
