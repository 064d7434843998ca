"""A loaded model, and the stages that take a text to its `Document` in this process."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Self

from antecede.analysis.analyser import Analyser, PreparedText
from antecede.analysis.result import Analysis
from antecede.analysis.scheduling import Progress, Scheduler
from antecede.analysis.supplied import Supplied
from antecede.assembly.building import assemble
from antecede.chaining.chains import Chains
from antecede.document import Document
from antecede.engines.engine import Engine
from antecede.engines.loading import load_engine
from antecede.engines.names import parse_engine
from antecede.engines.neural.scoring_ahead import chain_all
from antecede.errors import InputError, check_choice
from antecede.known.entities import KnownArgument, KnownEntities, as_known, prepare
from antecede.known.knowledge import Knowledge, NarratorArgument
from antecede.limits import check_text
from antecede.models.fingerprint import fingerprint, network_files
from antecede.models.locations import engine_file, find_folders, find_model, portable_name
from antecede.models.runtime import Graph, RunGraph
from antecede.models.schemes import SCHEMES
from antecede.parallel import available_cores
from antecede.resolved.text import Setup

Request = tuple[str, Mapping[str, Any]]  # a text, and what is given with it as `Supplied.checked` takes it


class Pipeline:
    """The base of `Resolver`, which describes the arguments."""

    def __init__(
        self, engine: str, scheme: str, singletons: bool, model: str | PathLike[str] | None, threads: int | None
    ) -> None:
        parse_engine(engine)
        check_choice("scheme", scheme, SCHEMES)
        if threads is not None and (not isinstance(threads, int) or threads < 1):
            raise InputError(f"threads must be a positive integer, not {threads!r}")
        self._folder = find_model(model)
        self.options: dict[str, Any] = {
            "engine": engine,
            "scheme": scheme,
            "singletons": singletons,
            "model": portable_name(self._folder),
            "threads": threads,
        }
        self.scheme = scheme
        self.singletons = singletons
        self.threads = threads or available_cores()
        network_folder, self._engine_folder = find_folders(self._folder, engine, scheme)
        self.analyser = Analyser(network_folder, scheme, self._open_graph)
        self.engine = load_engine(engine, self._engine_folder, self.analyser, self._open_graph)
        self._scheduler = Scheduler(self.threads)

    def _remember(self, known: KnownArgument | None, narrator: NarratorArgument | None) -> None:
        if known is not None:
            self.options["known"] = prepare(known)
        knowledge = self._knowledge(None, narrator)
        if knowledge and narrator is not None:
            self.options["narrator"] = as_known(narrator)

    def _knowledge(self, known: KnownArgument | None, narrator: NarratorArgument | None) -> Knowledge | None:
        entities = self.options.get("known") if known is None else prepare(known)
        if narrator is None:
            narrator = self.options.get("narrator")
        if not entities and narrator is None:
            return None
        return Knowledge(entities or KnownEntities(), narrator)

    def _knowing(self, known: KnownArgument | None, narrator: NarratorArgument | None) -> Self:
        """A resolver with the same model, and these in place of its own. They are read now, and only once."""
        if known is None and narrator is None:
            return self
        other = copy(self)
        other.options = dict(self.options)
        other._remember(known, narrator)
        return other

    def _open_graph(self, path: Path) -> RunGraph:
        return Graph(path)

    @cached_property
    def fingerprint(self) -> str:
        """A short hash of the model files in use, which changes whenever their weights or settings do."""
        return fingerprint(self._files())

    def _files(self) -> list[Path]:
        network = self.analyser.folder
        own_file = engine_file(self._engine_folder, self.options["engine"], self.scheme)
        return [*network_files(network), network / "config.json", own_file]

    def resolve_together(
        self, requests: Sequence[Request], progress: Progress | None = None
    ) -> list[Document | InputError]:
        """Each text's document or error, as from single calls. Each stage runs over all the texts before the next.

        Args:
            requests: Texts, each with what is given of it.
            progress: Is told how far a long text has been read.
        """
        results: dict[int, Document | InputError] = {}
        prepared: dict[int, PreparedText] = {}
        knowledge = self._knowledge(None, None)
        for place, (text, given) in enumerate(requests):
            try:
                check_text(text)
                supplied = replace(Supplied.checked(text, **given), knowledge=knowledge)
                prepared[place] = self.analyser.prepare(text, supplied)
            except InputError as error:
                results[place] = error
        with self._scheduler.counted_as_busy():
            analyses = self._scheduler.analyse_all(self.analyser, list(prepared.values()), progress)
            all_chains = chain_all(self.engine, analyses, self.threads)
            for place, chains in zip(prepared, all_chains, strict=True):
                results[place] = self._assemble(requests[place][0], chains, self.engine)
        return [results[place] for place in range(len(requests))]

    def analyse(self, text: str, supplied: Supplied, progress: Progress | None = None) -> Analysis:
        """The first half of a call, for training and evaluation: a text's words, syntax, mentions and speech."""
        prepared = self.analyser.prepare(text, supplied)
        if progress:
            return self._scheduler.analyse_by_window(self.analyser, prepared, progress)
        return self._scheduler.analyse_all(self.analyser, [prepared], None)[0]

    def link(self, text: str, analysis: Analysis, engine: Engine | None = None) -> Document:
        """The second half of a call: link an analysed text's mentions, with the resolver's engine or another."""
        engine = engine or self.engine
        [chains] = chain_all(engine, [analysis], self.threads)
        return self._assemble(text, chains, engine)

    def _assemble(self, text: str, chains: Chains, engine: Engine) -> Document:
        setup = Setup(
            engine=engine.name,
            scheme=self.scheme,
            singletons=self.singletons,
            rewrite_threshold=engine.confidence.rewrite_threshold,
        )
        threshold = self.analyser.config.schemes[self.scheme].singleton_threshold
        return Document.from_resolved(assemble(text, chains, engine.scorer, setup, engine.confidence, threshold))

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self))
        return other
