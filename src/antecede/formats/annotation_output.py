"""Annotation in the formats of corpora."""

from collections.abc import Callable

from antecede.corpora import apf, brat, conll2012, conllu_writer, jsonlines, label_studio, muc, results, webanno
from antecede.corpora.annotation import AnnotatedText
from antecede.formats.json_output import json_line
from antecede.formats.places import file_stem

Piece = str | dict[str, str]  # text to append, or whole files by name
CORPUS_FORMATS = ("conllu", "conll", "jsonlines", "muc", "apf", "brat", "label-studio", "webanno")
ANNOTATION_FORMATS = (*CORPUS_FORMATS, "jsonl")
STANDOFF_FORMATS = {"apf": (".apf.xml", ".sgm"), "brat": (".ann", ".txt")}  # the endings of annotation and its text
FOLDER_FORMATS: dict[str, tuple[str, ...]] = {**STANDOFF_FORMATS, "label-studio": (".json",), "webanno": (".tsv",)}


def file_names(format: str, stem: str) -> list[str]:
    """The files of one document, in one of `FOLDER_FORMATS`."""
    return [stem + ending for ending in FOLDER_FORMATS[format]]


def write_annotation(format: str, document: AnnotatedText, number: int, stem: str | None = None) -> Piece:
    """One document's share of the output.

    Args:
        format: One of `ANNOTATION_FORMATS`.
        document: The annotation.
        number: Tells its entities from those of the output's other documents.
        stem: Names its files, if it gets any. By default, it is made from the document's id.
    """
    writers: dict[str, Callable[[], Piece]] = {
        "conllu": lambda: conllu_writer.write_conllu(document, number),
        "conll": lambda: conll2012.write_conll2012(document),
        "jsonlines": lambda: jsonlines.write_jsonlines(document),
        "jsonl": lambda: json_line(results.to_result(document)),
        "muc": lambda: muc.write_muc(document),
        "apf": lambda: apf.write_apf(document, stem or file_stem(document.id)),
        "brat": lambda: brat.write_brat(document, stem or file_stem(document.id)),
        "label-studio": lambda: label_studio.write_label_studio(document, stem or file_stem(document.id)),
        "webanno": lambda: webanno.write_webanno(document, stem or file_stem(document.id)),
    }
    return writers[format]()
