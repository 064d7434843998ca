"""Between PyTorch and the ONNX graphs, in both directions.

Each graph's metadata says where every PyTorch parameter lies among its tensors, under the parameter's own name,
and which of its columns have grown (see `outliers`).
"""

import json
import logging
import warnings
from collections.abc import Iterator
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import external_data_helper, numpy_helper
from torch import Tensor, nn

from antecede.analysis.pieces import PieceCutter, load_tokenizer
from antecede.errors import ModelError
from antecede.models import runtime  # noqa: F401  (turns telemetry off before the runtime's tools load)
from antecede.training.neural.export.fusion import with_fused_attention
from antecede.training.neural.export.outliers import smooth_outliers
from antecede.training.neural.export.stages import FUSED_OPERATORS, in_stages
from antecede.training.neural.model.network import Network, WindowEncoder

_GRAPHS = ("encoder", "mentions", "pairs")
_FILE_BYTES = 45_000_000
_LARGE = 20_000  # smaller tensors stay in floating point


def export(network: Network, folder: Path, *, int8: bool = True) -> None:
    """Write the three graphs into a folder that already has the network's tokenizer."""
    from onnxruntime.quantization.onnx_model import ONNXModel
    from onnxruntime.transformers.fusion_options import FusionOptions
    from onnxruntime.transformers.optimizer import optimize_model

    network, config = deepcopy(network).eval(), network.config
    network.move(torch.device("cpu"))
    factors = smooth_outliers(network, PieceCutter(load_tokenizer(folder))) if int8 else {}
    pieces, words, scheme = torch.arange(9), torch.arange(1, 8), torch.tensor([0])
    width, vectors = network.norm.weight.shape[0], torch.randn(3, config.vector_size)
    inputs = {"pieces": pieces, "shapes": pieces, "first_pieces": words, "last_pieces": words}
    inputs |= {"openings": torch.zeros(7), "scheme": scheme}
    traced = _trace(WindowEncoder(with_fused_attention(network)), inputs, ["states", "tags", "span_scores"])
    heads = config.architecture["num_attention_heads"]
    fusions = FusionOptions("bert")
    fusions.enable_skip_layer_norm = False  # see `models.runtime`
    encoder = optimize_model(traced, "bert", heads, width, fusions, opt_level=0).model
    if all(opset.domain != FUSED_OPERATORS for opset in encoder.opset_import):
        encoder.opset_import.append(onnx.helper.make_opsetid(FUSED_OPERATORS, 1))
    ONNXModel(encoder).replace_gemm_with_matmul()  # as the quantiser would, which transposes their weights
    inputs = {"states": torch.randn(7, width), "spans": torch.tensor([[0, 1], [2, 2], [3, 6]])}
    mentions = _trace(network.mentions, inputs, ["vectors", "types", "genders"])
    rows = torch.tensor([1, 2, 2, 2])
    inputs = {"anaphors": vectors, "antecedents": vectors[:2], "rows": rows, "columns": rows - 1}
    inputs |= {"evidence": torch.zeros(len(config.evidence), 4, dtype=torch.int32), "scheme": scheme}
    pairs = _trace(network.pairs, inputs, ["scores", "single"])
    parameters = {name: value.detach().numpy() for name, value in network.named_parameters()}
    for name, graph in zip(_GRAPHS, (encoder, mentions, pairs), strict=True):
        own = {key: value for key, value in parameters.items() if _graph_of(key) == name}
        places = json.dumps(_find_parameters(own, graph))
        graph = in_stages(_quantise(graph, folder)) if int8 and name == "encoder" else graph
        grown = {key: _above_one(factor) for key, factor in factors.items() if key in own}
        onnx.helper.set_model_props(graph, {"parameters": places, "grown": json.dumps(grown)})
        _save(graph, folder / f"{name}.onnx")


def _save(graph: onnx.ModelProto, path: Path) -> None:
    """A large graph's weights go into several files beside it, each small enough for a git host."""
    for stale in path.parent.glob(f"{path.stem}.*.data"):
        stale.unlink()
    if graph.ByteSize() > _FILE_BYTES:
        part = filled = 0
        for tensor in graph.graph.initializer:
            if (size := len(tensor.raw_data)) > _LARGE:
                if filled and filled + size > _FILE_BYTES:
                    part, filled = part + 1, 0
                external_data_helper.set_external_data(tensor, f"{path.stem}.{part}.data")
                filled += size
    onnx.save(graph, path)


def _above_one(factors: Tensor) -> list[tuple[int, float]]:
    return [(column, factor) for column, factor in enumerate(factors.tolist()) if factor > 1]


def _graph_of(parameter: str) -> str:
    return next((name for name in _GRAPHS if parameter.startswith(f"{name}.")), "encoder")


def _trace(module: nn.Module, inputs: dict[str, Tensor], outputs: list[str]) -> onnx.ModelProto:
    axes = {name: {int(name == "evidence"): f"{name}_count"} for name in inputs if name != "scheme"}
    buffer: Any = BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(value.clone() for value in inputs.values()),
            buffer,
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes,
            opset_version=17,
            dynamo=False,
        )
    graph = onnx.load_from_string(buffer.getvalue())
    for node in graph.graph.node:
        node.ClearField("doc_string")  # stack traces, with the paths of the machine that trained
    return graph


def _quantise(graph: onnx.ModelProto, folder: Path) -> onnx.ModelProto:
    from onnxruntime.quantization import QuantType, quantize_dynamic

    large = {tensor.name for tensor in graph.graph.initializer if np.prod(tensor.dims) > _LARGE}
    path = folder / "encoder.onnx"
    logging.getLogger().addFilter(lambda record: "pre-processing" not in record.getMessage())  # we have done it
    quantize_dynamic(
        graph,
        path,
        nodes_to_quantize=[node.name for node in graph.graph.node if large & set(node.input)],
        per_channel=True,
        reduce_range=True,  # full-range products can saturate on x86 without VNNI
        weight_type=QuantType.QInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )
    return onnx.load(path)


def _views(tensor: Any) -> Iterator[tuple[tuple[bool, int, int], Any]]:
    """The ways a parameter can lie in a tensor: transposed or not, whole or as a third of fused attention."""
    for transposed in (False, True):
        whole = np.atleast_1d(tensor.T if transposed else tensor)
        for parts in (1, 3):
            if len(whole) % parts == 0:
                for part, view in enumerate(np.split(whole, parts)):
                    yield (transposed, parts, part), view


def _find_parameters(parameters: dict[str, Any], graph: onnx.ModelProto) -> dict[str, Any]:
    places: dict[int, Any] = {}
    used = {name for node in graph.graph.node for name in node.input}
    for tensor in (tensor for tensor in graph.graph.initializer if tensor.name in used):
        for way, view in _views(numpy_helper.to_array(tensor)):
            places.setdefault(hash(view.tobytes()), [tensor.name, *way])
    found = {name: places.get(hash(value.tobytes())) for name, value in parameters.items()}
    if lost := [name for name, place in found.items() if place is None]:
        raise ModelError(f"this encoder cannot be exported: the tensor {lost[0]} does not survive it")
    return found


def exported_weights(folder: Path) -> dict[str, Tensor]:
    """PyTorch's parameters as the graphs hold them: rounded to int8, and perhaps in other shapes."""
    state = {}
    for name in _GRAPHS:
        graph = onnx.load(folder / f"{name}.onnx", load_external_data=False)
        tensors = {tensor.name: _values(tensor, folder) for tensor in graph.graph.initializer}
        metadata = {entry.key: entry.value for entry in graph.metadata_props}
        for parameter, (tensor, *way) in json.loads(metadata["parameters"]).items():
            value = tensors.get(tensor)
            if value is None:
                quantised, zero, scale = (tensors[f"{tensor}_{part}"] for part in ("quantized", "zero_point", "scale"))
                value = (quantised.astype(np.float32) - zero) * scale
            state[parameter] = torch.tensor(dict(_views(value))[tuple(way)])
        for parameter, columns in json.loads(metadata.get("grown", "{}")).items():
            for column, factor in columns:
                state[parameter][:, column] /= factor
    return state


def _values(tensor: onnx.TensorProto, folder: Path) -> Any:
    if not external_data_helper.uses_external_data(tensor):
        return numpy_helper.to_array(tensor)
    # The library's own loader refuses hard links, which is how uv installs a package's files.
    place = external_data_helper.ExternalDataInfo(tensor)
    kind, shape = onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type), tuple(tensor.dims)
    file = folder / Path(place.location).name
    return np.fromfile(file, kind, int(np.prod(shape)), offset=place.offset or 0).reshape(shape)
