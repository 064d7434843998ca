"""An encoder graph that takes a list of windows, and reads them all with one layer before it goes on to the next.

A short window spends a third of its time fetching weights from memory. In this order the windows after the first find
them in the processor's cache. Nothing is padded or joined, so each window keeps its own int8 scales, and gets the very
result that it would alone.
"""

from collections.abc import Iterator, Sequence

import onnx
from onnx import NodeProto, ValueInfoProto, helper

FUSED_OPERATORS = "com.microsoft"


def in_stages(model: onnx.ModelProto) -> onnx.ModelProto:
    """The quantised graph of one window, with a list in place of each input and output, and the same tensors.

    An encoder outside BERT's family is given back as it is, since its layers do not end in a normalisation.
    """
    graph = model.graph
    if all(node.op_type != "QAttention" for node in graph.node):
        return model
    nodes = [part for node in graph.node for part in _with_bias_apart(node)]
    inputs, outputs = [each.name for each in graph.input], [each.name for each in graph.output]
    states = [node.output[0] for node in nodes if node.op_type == "LayerNormalization"]
    cuts = states[::2]  # of the embeddings, and then the second of each layer
    values = {name: helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in cuts}
    values |= {each.name: each for each in (*graph.value_info, *graph.input, *graph.output)}
    loops = [_loop(nodes, results, [*inputs, *cuts], values) for results in [*([cut] for cut in cuts), outputs]]
    staged = helper.make_graph(
        loops,
        graph.name,
        [_list_of(each) for each in graph.input],
        [_list_of(each) for each in graph.output],
        graph.initializer,
    )
    result = helper.make_model(staged, opset_imports=model.opset_import, ir_version=model.ir_version)
    result.metadata_props.extend(model.metadata_props)
    return result


def _with_bias_apart(node: NodeProto) -> Iterator[NodeProto]:
    """The runtime then adds the bias within the product before it, and takes its quicker GELU."""
    if node.op_type != "BiasGelu":
        yield node
        return
    biased = f"{node.output[0]}_input"
    yield helper.make_node("Add", node.input, [biased])
    yield helper.make_node("Gelu", [biased], node.output, domain=FUSED_OPERATORS)


def _loop(
    nodes: Sequence[NodeProto], results: Sequence[str], listed: Sequence[str], values: dict[str, ValueInfoProto]
) -> NodeProto:
    """The node that works out `results` for each window, from those of the `listed` values that they need."""
    given = [name for name in listed if name not in results]
    needed, body = set(results), []
    for node in reversed(nodes):
        if needed.intersection(node.output).difference(given):
            needed.update(node.input)
            body.append(node)
    given = [name for name in given if name in needed]
    inside = {name: f"{name}/one" for name in (*given, *results)}  # a body may not reuse an outer name
    stage = helper.make_graph(
        [_renamed(node, inside) for node in reversed(body)],
        "stage",
        [helper.make_value_info(inside[name], values[name].type) for name in given],
        [helper.make_value_info(inside[name], values[name].type) for name in results],
        value_info=[values[name] for name in sorted(needed & values.keys() - inside.keys())],
    )
    return helper.make_node("SequenceMap", given, results, body=stage)


def _renamed(node: NodeProto, names: dict[str, str]) -> NodeProto:
    renamed = NodeProto()
    renamed.CopyFrom(node)
    renamed.input[:] = [names.get(name, name) for name in node.input]
    renamed.output[:] = [names.get(name, name) for name in node.output]
    return renamed


def _list_of(value: ValueInfoProto) -> ValueInfoProto:
    return helper.make_tensor_sequence_value_info(value.name, value.type.tensor_type.elem_type, None)
