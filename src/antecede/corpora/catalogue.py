"""Opening whatever a user points at: a known corpus in its own layout, or loose annotated files."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from antecede.corpora.annotation import AnnotatedText, Coverage
from antecede.corpora.chains import CHAIN_CORPORA, ChainCorpus, read_chains
from antecede.corpora.options import AnnotationOptions, OnError
from antecede.corpora.readers import read_annotated
from antecede.corpora.splits import Split, gum_split, is_gum, is_litbank, litbank_split
from antecede.errors import InputError

_GAP_FILES = {"train": "gap-development.tsv", "dev": "gap-validation.tsv", "test": "gap-test.tsv"}
_WINOBIAS_FILES = "*_stereotyped_type?.txt."
_CLONES_FOLDERS = ("dep", "coref", "original")  # of GUM and LitBank, with the documents of every split


@dataclass
class Corpus:
    """Annotated documents of one scheme."""

    name: str
    scheme: str
    documents: list[AnnotatedText]
    licence: str = "not stated"
    split: Split | None = None  # loose files have none
    own_conventions: bool = False  # its mentions are not those of its scheme, which is only the nearest one

    @property
    def coverage(self) -> Coverage:
        """That of its first partly annotated document, if it has one."""
        partial = (document.coverage for document in self.documents if not document.complete)
        return next(partial, Coverage.WHOLE)

    @property
    def complete(self) -> bool:
        """Whether every document is wholly annotated."""
        return all(document.complete for document in self.documents)

    @property
    def has_singletons(self) -> bool:
        """Whether it marks entities of one mention. Corpora that do not still have a few, by mistake."""
        sizes = [len(entity.mentions) for document in self.documents for entity in document.entities]
        return sizes.count(1) > 0.1 * len(sizes)


def open_corpora(
    path: Path,
    split: Split,
    scheme: str | None = None,
    *,
    any_licence: bool = False,
    encoding: str | None = None,
    on_error: OnError | None = None,
) -> list[Corpus]:
    """A split of each known corpus at `path` or under it; otherwise all its files, as one corpus.

    Args:
        path: A file or folder. A file of TNE, CRAFT or WinoGrande stands for that corpus.
        split: The part of a known corpus to read.
        scheme: Selects among the known corpora, and names the scheme of loose files.
        any_licence: Also train on the texts of GUM that forbid commercial use.
        encoding: For files without a byte-order mark; by default UTF-8.
        on_error: Takes the error of each bad file among loose ones. Without it, the first is raised.

    Raises:
        InputError: A known corpus lacks the list of its splits or, for training, of its licences.
    """
    if split == "train":
        _refuse_part_of_a_clone(path)
    for known in CHAIN_CORPORA:
        if path.is_file() and path.name in known.files.values():
            return list(_chain_corpus(known, path.parent, split, scheme, encoding))
    folders = list(_known_folders(path))
    if not folders:
        return _loose_corpora(path.name, read_annotated(path, encoding, gold=True, on_error=on_error), scheme)
    found = (corpus for folder in folders for corpus in _known_corpora(folder, split, scheme, any_licence, encoding))
    return [corpus for corpus in found if corpus.documents]


def open_all(
    paths: Sequence[Path],
    split: Split,
    scheme: str | None,
    *,
    any_licence: bool = False,
    encoding: str | None = None,
    on_error: OnError | None = None,
) -> list[Corpus]:
    """The corpora at all of `paths`, with the loose files of whole annotation joined, and those of corrections.

    The other arguments are those of `open_corpora`.
    """
    corpora = [
        corpus
        for path in paths
        for corpus in open_corpora(path, split, scheme, any_licence=any_licence, encoding=encoding, on_error=on_error)
    ]
    kept: list[Corpus] = []
    loose: dict[tuple[Coverage, str], list[Corpus]] = defaultdict(list)
    for corpus in corpora:
        is_joined = not corpus.split and corpus.coverage in (Coverage.WHOLE, Coverage.JUDGED)
        (loose[corpus.coverage, corpus.scheme] if is_joined else kept).append(corpus)
    for alike in loose.values():
        name = alike[0].name if len(alike) == 1 else f"{len(alike)} files"
        kept.append(Corpus(name, alike[0].scheme, [document for each in alike for document in each.documents]))
    return kept


def _loose_corpora(name: str, documents: list[AnnotatedText], scheme: str | None) -> list[Corpus]:
    """Corrections stand apart from other annotation, and say for themselves which scheme they were made under."""
    by_kind: dict[tuple[bool, str], list[AnnotatedText]] = defaultdict(list)
    for document in documents:
        by_kind[document.coverage is Coverage.JUDGED, scheme or document.scheme or "gum"].append(document)
    return [Corpus(name, own_scheme, alike) for (_, own_scheme), alike in by_kind.items()]


def litbank_novels(path: Path, split: Split) -> list[Path]:
    """The whole novels of a split, if `path` is a clone of LitBank; otherwise none."""
    if split == "train":
        _refuse_part_of_a_clone(path)
    return [path / "original" / f"{name}.txt" for name in litbank_split(path, split)] if is_litbank(path) else []


def _refuse_part_of_a_clone(path: Path) -> None:
    folder = path.resolve()
    for clone in folder.parents if folder.is_dir() else ():
        if folder.relative_to(clone).parts[0] in _CLONES_FOLDERS and (is_gum(clone) or is_litbank(clone)):
            raise InputError(f"{path} holds the test documents too: give {clone}, whose train split is then used")


def _is_gap(folder: Path) -> bool:
    return any((folder / name).exists() for name in _GAP_FILES.values())


def _is_winobias(folder: Path) -> bool:
    return any(folder.glob(f"{_WINOBIAS_FILES}*"))


def _known_folders(path: Path) -> Iterator[Path]:
    chain_files = {name for known in CHAIN_CORPORA for name in known.files.values()}

    def is_known(folder: Path) -> bool:
        has_chains = any((folder / name).exists() for name in chain_files)
        return is_gum(folder) or is_litbank(folder) or _is_gap(folder) or _is_winobias(folder) or has_chains

    if is_known(path):
        yield path
    for parent, names, _ in os.walk(path):
        folders = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
        yield from filter(is_known, folders)
        names[:] = [folder.name for folder in folders]


def _known_corpora(
    folder: Path, split: Split, wanted: str | None, any_licence: bool, encoding: str | None
) -> Iterator[Corpus]:
    for name, scheme, licence, files in _listings(folder, split, wanted, any_licence):
        documents = [document for file in files for document in read_annotated(file, encoding, gold=True)]
        yield Corpus(name, scheme, documents, licence, split)
    for known in CHAIN_CORPORA:
        yield from _chain_corpus(known, folder, split, wanted, encoding)


class _Listing(NamedTuple):
    """A split of a known corpus, before its files are read."""

    name: str
    scheme: str
    licence: str
    files: Iterable[Path]


def _listings(folder: Path, split: Split, wanted: str | None, any_licence: bool) -> Iterator[_Listing]:
    if is_gum(folder):
        for name, scheme, part in [("GUM", "gum", "dep"), ("OntoGUM", "ontonotes", "coref/ontogum/conllu")]:
            if wanted in (None, scheme):
                files = (folder / part / f"{id}.conllu" for id in gum_split(folder, split, any_licence=any_licence))
                licence = "annotations CC BY 4.0; texts under their own licences"
                yield _Listing(name, scheme, licence, filter(Path.exists, files))  # Reddit's texts come apart
    elif is_litbank(folder):
        if wanted in (None, "litbank"):
            part = "coref/tsv" if (folder / "coref/tsv").is_dir() else "coref/brat"
            files = (folder / part / f"{name}_brat.ann" for name in litbank_split(folder, split))
            yield _Listing("LitBank", "litbank", "CC BY 4.0; public-domain texts", files)
    elif _is_gap(folder):
        if not (file := folder / _GAP_FILES[split]).exists():
            raise InputError(
                f"{file}, GAP's {split} split, is missing: get it from "
                "github.com/google-research-datasets/gap-coreference"
            )
        yield _Listing("GAP", wanted or "gum", "Apache-2.0", [file])
    elif _is_winobias(folder):
        yield _Listing("WinoBias", wanted or "gum", "MIT", sorted(folder.glob(_WINOBIAS_FILES + split)))


def _chain_corpus(
    known: ChainCorpus, folder: Path, split: Split, wanted: str | None, encoding: str | None
) -> Iterator[Corpus]:
    if split in known.files and wanted in (None, known.scheme) and (file := folder / known.files[split]).exists():
        documents = read_chains(file, AnnotationOptions(encoding), known.coverage)
        own_conventions = known.coverage is not Coverage.ONE_PRONOUN
        yield Corpus(known.name, known.scheme, documents, known.licence, split, own_conventions)
