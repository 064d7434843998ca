"""A network as GraphML, or as GEXF with the chapters for its timeline."""

import re
from collections import defaultdict
from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from antecede.books.networks import Edge, Network, node_attributes

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NODE_TYPES = {"gender": "string", "mentions": "long"}


def as_graphml(network: Network) -> str:
    """Nodes have `label`, `gender` and `mentions`. Edges have `weight` and, in conversation, `words`."""
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    edge_types = {"weight": "long", "words": "long"} if network.is_directed else {"weight": "long"}
    for owner, types in (("node", {"label": "string", **_NODE_TYPES}), ("edge", edge_types)):
        for name, value_type in types.items():
            SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": value_type})
    graph = SubElement(root, "graph", edgedefault=_direction(network))
    for entity in network.nodes:
        node = SubElement(graph, "node", id=str(entity.id))
        for name, value in {"label": entity.name, **node_attributes(entity)}.items():
            SubElement(node, "data", key=name).text = str(value)
    for edge in network.edges:
        element = SubElement(graph, "edge", source=str(edge.source.id), target=str(edge.target.id))
        for name in edge_types:
            SubElement(element, "data", key=name).text = str(getattr(edge, name))
    return _as_text(root)


def as_gexf(whole: Network, by_chapter: Mapping[int, Network]) -> str:
    """A dynamic graph, in which a node or an edge is there during the chapters that have it.

    An edge's `weight` is that of the whole book, and its `chapter_weight` changes with the chapter.

    Args:
        whole: The network of the whole book.
        by_chapter: That of each chapter, by its number.
    """
    node_chapters: dict[int, list[int]] = defaultdict(list)
    weights: dict[tuple[int, int], dict[int, int]] = defaultdict(dict)
    for number, network in by_chapter.items():
        for entity in network.nodes:
            node_chapters[entity.id].append(number)
        for edge in network.edges:
            weights[_pair(edge)][number] = edge.weight

    root = Element("gexf", xmlns="http://www.gexf.net/1.2draft", version="1.2")
    graph = SubElement(root, "graph", mode="dynamic", timeformat="double", defaultedgetype=_direction(whole))
    for owner, mode, types in (("node", "static", _NODE_TYPES), ("edge", "dynamic", {"chapter_weight": "long"})):
        declared = SubElement(graph, "attributes", {"class": owner, "mode": mode})
        for name, value_type in types.items():
            SubElement(declared, "attribute", id=name, title=name, type=value_type)
    nodes, edges = SubElement(graph, "nodes"), SubElement(graph, "edges")
    for entity in whole.nodes:
        node = SubElement(nodes, "node", id=str(entity.id), label=entity.name)
        values = SubElement(node, "attvalues")
        for name, value in node_attributes(entity).items():
            SubElement(values, "attvalue", {"for": name, "value": str(value)})
        _add_spells(node, node_chapters[entity.id])
    for index, edge in enumerate(whole.edges):
        source, target = map(str, _pair(edge))
        element = SubElement(edges, "edge", id=str(index), source=source, target=target, weight=str(edge.weight))
        values = SubElement(element, "attvalues")
        for number, weight in weights[_pair(edge)].items():
            SubElement(values, "attvalue", {"for": "chapter_weight", "value": str(weight), **_during(number)})
        _add_spells(element, list(weights[_pair(edge)]))
    return _as_text(root)


def _add_spells(element: Element, chapters: list[int]) -> None:
    spells = SubElement(element, "spells")
    for number in chapters:
        SubElement(spells, "spell", _during(number))


def _during(chapter: int) -> dict[str, str]:
    """Both ends are included, and two chapters must not overlap."""
    return {"start": f"{chapter}.0", "end": f"{chapter}.99"}


def _pair(edge: Edge) -> tuple[int, int]:
    return edge.source.id, edge.target.id


def _direction(network: Network) -> str:
    return "directed" if network.is_directed else "undirected"


def _as_text(root: Element) -> str:
    indent(root, " ")
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + _NOT_IN_XML.sub("\ufffd", tostring(root, "unicode")) + "\n"
