"""The starting model's own labels for what annotation leaves out, which keep those heads from drifting."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from antecede.analysis.supplied import Supplied
from antecede.corpora.annotation import (
    AnnotatedEntity,
    AnnotatedMention,
    AnnotatedSentence,
    AnnotatedText,
    Coverage,
    Token,
)
from antecede.corpora.catalogue import Corpus
from antecede.models.config import ModelConfig
from antecede.parallel import ordered_map
from antecede.resolver import Resolver

_LIKELY_SPAN = 0.5
_MOST_CHARACTERS = 250_000  # of each partly annotated corpus


def with_self_labels(corpora: Sequence[Corpus], model: Path, threads: int, *, is_taught: bool) -> list[Corpus]:
    """Without a treebank, the texts get the model's parse. Without whole annotation or a teacher, its mentions too.

    Corrections get nothing, since the model's guesses are what they were made to mend.
    """
    whole = [document for corpus in corpora if corpus.complete for document in corpus.documents]
    if any(token.upos for document in whole for token in document.tokens):
        return list(corpora)
    known = ModelConfig.read(model / "config.json").schemes
    needs_mentions = not is_taught and not whole
    labelled = []
    for corpus in corpora:
        if corpus.complete or (needs_mentions and corpus.coverage is not Coverage.JUDGED):
            scheme = corpus.scheme if corpus.scheme in known else next(iter(known))
            resolver = Resolver(scheme=scheme, model=model, threads=threads)
            size = sum(len(document.text) for document in corpus.documents)
            documents = corpus.documents if corpus.complete else corpus.documents[:: 1 + size // _MOST_CHARACTERS]
            parsed = ordered_map(partial(_labelled, resolver), documents, threads)
            labelled.append(replace(corpus, documents=list(parsed), own_conventions=False))
        if not corpus.complete:
            labelled.append(corpus)
    return labelled


def _labelled(resolver: Resolver, document: AnnotatedText) -> AnnotatedText:
    """With the model's syntax; and, unless it is wholly annotated, with the model's mentions in place of its own."""
    given = Supplied([] if document.complete else None, sentences=[each[:2] for each in document.sentences] or None)
    analysis = resolver.analyse(document.text, given)
    syntax, words = analysis.syntax, analysis.syntax.words
    columns = words.starts, words.ends, syntax.upos, syntax.xpos, syntax.features, syntax.parents, syntax.relations
    sentences = document.sentences or [AnnotatedSentence(*words.span(each[0], each[-1])) for each in syntax.sentences]
    document = replace(document, tokens=[Token(*row) for row in zip(*columns, strict=True)], sentences=sentences)
    if document.complete:
        return document
    entities = [
        AnnotatedEntity(str(number), [AnnotatedMention((span,), type=found.type)])
        for number, (span, found) in enumerate(zip(analysis.mentions.spans, analysis.mentions.predicted, strict=True))
        if found.probability >= _LIKELY_SPAN
    ]
    return replace(document, entities=entities, coverage=Coverage.NO_LINKS)
