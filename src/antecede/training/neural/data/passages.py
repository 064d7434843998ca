"""Annotated text as training reads it: over our own words, with every scheme's mentions on one copy."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from antecede.corpora.annotation import AnnotatedText, Coverage
from antecede.corpora.catalogue import Corpus
from antecede.english.categories import Gender
from antecede.english.pronouns import PRONOUNS
from antecede.english.words import BROKEN, Words, split_words


class Word(NamedTuple):
    """A label is None where the corpus has none, or cuts its words differently."""

    form: str
    gap: int
    opens_sentence: bool | None = None
    speaker: str | None = None
    upos: str | None = None
    xpos: str | None = None
    features: str | None = None
    parent: int | None = None  # relative to this word, so that it survives cropping
    relation: str | None = None


class GoldMention(NamedTuple):
    """An annotated mention, by its first and last word."""

    first: int
    last: int
    entity: int
    type: str | None
    gender: Gender  # its entity's, from the pronouns
    single: bool
    is_name: bool
    opens_entity: bool = False  # in the whole text, which a crop may have cut


class WordJudgements(NamedTuple):
    """What corrections say beside the entities that they make."""

    apart: frozenset[tuple[int, int]] = frozenset()  # pairs of entities that differ, in both orders
    new: frozenset[int] = frozenset()  # entities that have no mention before their first judged one
    spans: tuple[tuple[int, int, bool], ...] = ()  # a first and a last word, and whether they make a mention

    def crop(self, start: int, end: int) -> "WordJudgements":
        """As `Passage.crop`."""
        inside = (each for each in self.spans if start <= each[0] and each[1] < end)
        return self._replace(spans=tuple((first - start, last - start, verdict) for first, last, verdict in inside))


@dataclass(frozen=True)
class Passage:
    """A text, or a stretch of one, with its annotation."""

    words: list[Word]
    mentions: dict[str, list[GoldMention]]  # by scheme
    coverage: Coverage = Coverage.WHOLE
    corpus: str = ""
    conventions: int = 0  # 0 for the scheme's own, or the number of a corpus with others
    judgements: WordJudgements = field(default_factory=WordJudgements)

    @property
    def complete(self) -> bool:
        """Whether every mention and link is marked."""
        return self.coverage is Coverage.WHOLE

    @property
    def has_every_mention(self) -> bool:
        """Whether an unmarked span is known to be no mention."""
        return self.coverage in (Coverage.WHOLE, Coverage.NO_LINKS)

    def crop(self, start: int, end: int) -> "Passage":
        """The words from `start` up to `end`, with the mentions that lie wholly within them."""
        mentions = {
            scheme: [
                m._replace(first=m.first - start, last=m.last - start)
                for m in gold
                if start <= m.first and m.last < end
            ]
            for scheme, gold in self.mentions.items()
        }
        words = [self.words[start]._replace(gap=BROKEN), *self.words[start + 1 : end]]
        return replace(self, words=words, mentions=mentions, judgements=self.judgements.crop(start, end))

    def has_judgement(self, start: int, end: int) -> bool:
        """Whether a whole judgement lies in the words from `start` up to `end`. A link needs both its mentions."""
        mentions = [each for each in self.main_mentions if start <= each.first and each.last < end]
        entities = {mention.entity for mention in mentions}
        return (
            len(entities) < len(mentions)
            or any(one in entities and other in entities for one, other in self.judgements.apart)
            or any(mention.opens_entity and mention.entity in self.judgements.new for mention in mentions)
            or bool(self.judgements.crop(start, end).spans)
        )

    @property
    def main_mentions(self) -> list[GoldMention]:
        """Those of its first scheme, by which augmentation goes."""
        return next(iter(self.mentions.values()))

    def plain_words(self) -> Words:
        """Its words as analysis takes them, with their places standing in for offsets."""
        places = list(range(len(self.words) + 1))
        return Words([word.form for word in self.words], places[:-1], places[1:], [word.gap for word in self.words])

    def sentence_starts(self) -> list[int]:
        """The first word of each annotated sentence."""
        return [index for index, word in enumerate(self.words) if word.opens_sentence or index == 0]


def make_passages(corpora: Iterable[Corpus]) -> list[Passage]:
    """One passage for each text. Whole annotations of one text under several schemes share it."""
    by_text: dict[tuple[str, str, str, int], dict[str, AnnotatedText]] = defaultdict(dict)
    other_conventions = 0
    for corpus in corpora:
        other_conventions += corpus.own_conventions
        conventions = other_conventions if corpus.own_conventions else 0
        for document in corpus.documents:
            # Only whole annotations share a copy.
            name = "" if document.complete else f"{corpus.name}, {document.coverage.name}"
            if document.judgements:  # two people's corrections of one text are both kept
                name += f" {len(by_text)}"
            by_text[document.id, document.text, name, conventions][corpus.scheme] = document
    passages = []
    for (_, text, name, conventions), documents in by_text.items():
        words = split_words(text)
        first = next(iter(documents.values()))
        if len(words):
            mentions = {scheme: _gold_mentions(document, words) for scheme, document in documents.items()}
            labelled, judgements = _labelled_words(first, words), _word_judgements(first, words)
            passages.append(Passage(labelled, mentions, first.coverage, name, conventions, judgements))
    return passages


def _word_judgements(document: AnnotatedText, words: Words) -> WordJudgements:
    if document.judgements is None:
        return WordJudgements()
    entity_at = {mention.span: entity for entity, mention in document.written_mentions()}
    apart = {(entity_at[link.mention], entity_at[link.other]) for link in document.judgements.links if not link.corefer}
    spans = {words.covering(span): is_mention for span, is_mention in document.judgements.spans.items()}
    return WordJudgements(
        apart=frozenset(apart | {(other, one) for one, other in apart}),
        new=frozenset(entity_at[span] for span in document.judgements.first_mentions),
        spans=tuple((first, last, is_mention) for (first, last), is_mention in spans.items() if first <= last),
    )


def _labelled_words(document: AnnotatedText, words: Words) -> list[Word]:
    labelled = [Word(form, gap) for form, gap in zip(words.forms, words.gaps, strict=True)]
    for sentence in document.sentences:
        first, last = words.covering((sentence.start, sentence.end))
        for index in range(first, last + 1):
            labelled[index] = labelled[index]._replace(opens_sentence=index == first, speaker=sentence.speaker)
    places = [words.covering((token.start, token.end))[0] for token in document.tokens]
    for token, place in zip(document.tokens, places, strict=True):
        if words.starts[place] == token.start and token.upos:
            parent = None if token.parent is None else places[token.parent] - place
            labelled[place] = Word(*labelled[place][:4], token.upos, token.xpos, token.features, parent, token.relation)
    return labelled


def _gold_mentions(document: AnnotatedText, words: Words) -> list[GoldMention]:
    genders: dict[int, Counter[Gender]] = defaultdict(Counter)
    written = document.written_mentions()
    for entity, mention in written:
        if (pronoun := PRONOUNS.get(document.text[slice(*mention.span)].lower())) and pronoun.gender:
            genders[entity][pronoun.gender] += 1
    proper = {token.start for token in document.tokens if token.upos == "PROPN"}
    gold = {}
    for entity, mention in written:
        first, last = words.covering(mention.span)
        gender = genders[entity].most_common(1)[0][0] if genders[entity] else Gender.UNKNOWN
        single = len(document.entities[entity].mentions) == 1
        is_name = mention.level == "name" or (mention.head is not None and mention.head[0] in proper)
        if document.coverage is Coverage.ONE_PRONOUN:
            is_name = words.lower[first] not in PRONOUNS and words.forms[last][0].isupper()
        gold[first, last] = GoldMention(first, last, entity, mention.type, gender, single, is_name)
    firsts = {mention.entity: span for span, mention in sorted(gold.items(), reverse=True)}
    return [mention._replace(opens_entity=firsts[mention.entity] == span) for span, mention in gold.items()]
