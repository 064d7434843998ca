"""Chains in INCEpTION's built-in coreference layer, so that a new project needs no layer defined."""

from collections import defaultdict
from collections.abc import Iterator

from antecede.corpora.annotation import AnnotatedText
from antecede.corpora.identity import Identity, note_for
from antecede.corpora.tokenised import Tokenised
from antecede.corpora.webanno.spelling import (
    FORMAT_LINE,
    NO_ANNOTATION,
    NO_VALUE,
    SentenceNote,
    escape_text,
    escape_value,
    utf16_length,
)
from antecede.errors import InputError

_LAYER = "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink|referenceRelation|referenceType"


def write_webanno(document: AnnotatedText, stem: str) -> dict[str, str]:
    """The document's file, by name."""
    tokenised = Tokenised(document, keep_whole_text=True)
    if not tokenised.tokens:
        raise InputError("WebAnno TSV cannot hold a text without words")
    identity = note_for(document, Identity.plain(stem))
    lines = [f"{FORMAT_LINE}3.3", _LAYER, "", *_sentences(tokenised, identity)]
    return {f"{stem}.tsv": "".join(line + "\n" for line in lines)}


def _sentences(tokenised: Tokenised, identity: str) -> Iterator[str]:
    text, tokens, cells = tokenised.document.text, tokenised.tokens, _chain_cells(tokenised)
    written = units = 0  # how far the rows have come, in characters and in UTF-16 units
    for number, sentence in enumerate(tokenised.sentences, 1):
        start, end = tokens[sentence[0]].start, tokens[sentence[-1]].end
        note = SentenceNote(
            before="" if text[written:start] == " " else text[written:start],
            after=text[end:] if sentence.stop == len(tokens) else "",
            identity=identity if number == 1 else "",
        )
        yield ""
        if any(note):
            yield f"#Sentence.id={note.as_id(number)}"
        yield from (f"#Text={escape_text(line)}" for line in text[start:end].split("\n"))
        for position, index in enumerate(sentence, 1):
            token = tokens[index]
            form = text[token.start : token.end]
            begin = units + utf16_length(text[written : token.start])
            written, units = token.end, begin + utf16_length(form)
            # INCEpTION's own export does not escape a token's text, and other readers follow it.
            columns = map("|".join, zip(*cells[index], strict=True)) if index in cells else [NO_ANNOTATION] * 2
            yield "\t".join([f"{number}-{position}", f"{begin}-{units}", form, *columns, ""])


def _chain_cells(tokenised: Tokenised) -> dict[int, list[tuple[str, str]]]:
    """For each token, the relation and the type of each mention over it."""
    cells = defaultdict(list)
    for chain, entity in enumerate(tokenised.document.entities, 1):
        mentions = sorted((mention for mention in entity.mentions if mention.parts), key=lambda mention: mention.span)
        for link, mention in enumerate(mentions, 1):
            kind = escape_value(" ".join(mention.type.split())) if mention.type else NO_VALUE
            first, last = tokenised.range_of(mention.span)
            for token in range(first, last + 1):
                cells[token].append((f"{NO_VALUE}->{chain}-{link}", f"{kind}[{chain}]"))
    return cells
