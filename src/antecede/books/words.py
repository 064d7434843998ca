"""A book's words, each with its lemma, its parse and its place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from antecede.analysis.syntax import Syntax
from antecede.books.chapters import Chapter
from antecede.english.lemmas import lemma_of
from antecede.english.view import OPAQUE
from antecede.english.words import BROKEN
from antecede.resolved.parts import Quotation
from antecede.resolved.text import ResolvedText, id_of


class Word(NamedTuple):
    """A word or a mark of punctuation. "Don't" is two words, as in the treebanks.

    Attributes:
        word: Its number in the book, from 0.
        chapter: The `number` of its chapter.
        paragraph: The number of its paragraph in the book, from 0. A heading or a line of verse is one too.
        sentence: The number of its sentence in the book, from 0.
        start: Its first character.
        end: One past its last character.
        text: The word as it is written.
        lemma: Its dictionary form.
        upos: Its part of speech in Universal Dependencies.
        xpos: Its Penn Treebank tag.
        features: Its features, as in CoNLL-U: "Case=Nom|Number=Sing", or "_".
        parent: The number of the word that it depends on. A sentence's root is its own parent.
        relation: Its relation to that word in Universal Dependencies.
        entity: The id of the entity whose mention it is the syntactic head of, or None.
        quotation: The `start` of the innermost quotation that it is in, or None.
        speaker: The id of the entity that speaks it, or None.
    """

    word: int
    chapter: int
    paragraph: int
    sentence: int
    start: int
    end: int
    text: str
    lemma: str
    upos: str
    xpos: str
    features: str
    parent: int
    relation: str
    entity: int | None
    quotation: int | None
    speaker: int | None


def lemma_at(syntax: Syntax, word: int) -> str:
    """The lemma of one of a text's words."""
    is_perfect = syntax.relations[word] == "aux" and syntax.xpos[syntax.parents[word]] != "VBG"
    if is_perfect and syntax.words.lower[word] == "'s":
        return "have"
    return lemma_of(syntax.words.forms[word], syntax.upos[word], syntax.xpos[word])


def list_words(resolved: ResolvedText, chapters: Sequence[Chapter]) -> Iterator[Word]:
    """Every word, in order."""
    syntax, words = resolved.syntax, resolved.syntax.words
    # Of "Ana and Bo" and "Ana", which share a head, the inner comes later.
    entities = {
        record.root: each.entity_id for each, record in zip(resolved.all_mentions, resolved.records, strict=True)
    }
    speech: list[tuple[int | None, int | None]] = [(None, None)] * len(words)
    _mark_speech(speech, resolved, resolved.quotations, None)
    chapter, paragraph = 0, -1
    for word, (start, end) in enumerate(zip(words.starts, words.ends, strict=True)):
        while chapter + 1 < len(chapters) and chapters[chapter + 1].start <= start:
            chapter += 1
        if words.gaps[word] == BROKEN:
            paragraph += 1
        text = resolved.text[start:end]
        yield Word(
            word=word,
            chapter=chapters[chapter].number,
            paragraph=paragraph,
            sentence=syntax.sentence_of[word],
            start=start,
            end=end,
            text=text,
            lemma=text if words.forms[word] == OPAQUE else lemma_at(syntax, word),
            upos=syntax.upos[word],
            xpos=syntax.xpos[word],
            features=syntax.features[word],
            parent=syntax.parents[word],
            relation=syntax.relations[word],
            entity=entities.get(word),
            quotation=speech[word][0],
            speaker=speech[word][1],
        )


def _mark_speech(
    speech: list[tuple[int | None, int | None]],
    resolved: ResolvedText,
    quotations: Sequence[Quotation],
    outer_speaker: int | None,
) -> None:
    for quotation in quotations:
        first, last = resolved.syntax.words.covering((quotation.start, quotation.end))
        speaker = id_of(quotation.speaker) if quotation.speaker else outer_speaker
        speech[first : last + 1] = [(quotation.start, speaker)] * (last + 1 - first)
        _mark_speech(speech, resolved, quotation.inner, speaker)
