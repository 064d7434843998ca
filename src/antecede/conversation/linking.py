"""Linking a new turn's mentions to the conversation's referents. Mentions are given by their index."""

from collections import defaultdict

from antecede.conversation.anaphors import Anaphors, Link
from antecede.conversation.identity import Register, name_key
from antecede.conversation.reading import Reading
from antecede.conversation.salience import prominence
from antecede.conversation.state import UNENTERED, Referent, State
from antecede.conversation.wording import Describer, is_title
from antecede.english.categories import Person
from antecede.english.names import is_within, parse_proper_name
from antecede.rewriting.replacements import Replacements

_LIKELY = 0.5
_SURE = 0.8  # of a link whose pronoun is taken to show a gender
_MOST_NOUNS = 4
_LONGEST_NAME = 100  # characters, of a mention that has no phrase


class TurnLinker:
    """Links one turn. New referents, and what the turn shows of the others, are entered in the state.

    Args:
        reading: The turn.
        state: What is remembered of the turns before it.
        speaker: Whose turn it is.

    Attributes:
        links: Of the turn's mentions, by index.
        gains: The prominence that the turn gives to each referent, by id.
    """

    def __init__(self, reading: Reading, state: State, speaker: str) -> None:
        self._reading, self._document = reading, reading.document
        self._register, self._replacements = Register(state), Replacements(reading.document)
        kinds = (each for each in state.referents if each.phrase and each.asked and not each.is_named)
        self._describer = Describer(self._document, speaker, max(kinds, key=lambda each: each.asked, default=None))
        self._all_links: dict[int, Link] = {}  # with those of the earlier turns
        self._chains: dict[int, dict[int, Referent]] = defaultdict(dict)  # of the engine's entities, the latest last
        self._speakers: dict[int, str] = {}  # by the engine's entity
        self._read_earlier_turns()
        self._seen = {link.referent.id for link in self._all_links.values()}
        previous = state.recent[-1] if state.recent else None
        self._anaphors = Anaphors(reading, list(state.referents), self._all_links, previous)
        self.gains: dict[int, float] = defaultdict(float)
        # Pronouns come last, since what the rest of its sentence mentions tells against a pronoun's meaning it.
        for index in sorted(reading.indexes, key=lambda index: self._document.all_mentions[index].level == "pronoun"):
            self._enter(index, self._link(index))
        self.links = {index: self._all_links[index] for index in reading.indexes}

    def _read_earlier_turns(self) -> None:
        context = self._reading.context
        for index, mention in enumerate(self._document.all_mentions[: self._reading.indexes.start]):
            if mention.start in context.labels:
                self._speakers[mention.entity_id] = context.labels[mention.start]
            referent_id, probability = context.earlier.get((mention.start, mention.end), (UNENTERED, 0.0))
            if referent := self._register.by_id.get(referent_id):
                self._remember(index, Link(referent, probability))
                if referent.type is None:  # a migrated state has only its name
                    self._complete(referent, index)

    def _remember(self, index: int, link: Link) -> None:
        self._all_links[index] = link
        if link.probability >= _LIKELY:
            chain = self._chains[self._document.all_mentions[index].entity_id]
            chain.pop(link.referent.id, None)
            chain[link.referent.id] = link.referent

    def _enter(self, index: int, link: Link) -> None:
        self._remember(index, link)
        referent, pronoun = link.referent, self._reading.pronoun(index)
        if pronoun and pronoun.person != Person.THIRD:
            return
        if referent.phrase or self._document.all_mentions[index].level != "pronoun":
            gain = prominence(self._document, index, is_asked=self._reading.is_asked(index))
            self.gains[referent.id] += link.probability * gain
        if pronoun and link.probability >= _SURE and referent.is_named and referent.pronoun not in ("he", "she"):
            referent.pronoun = pronoun.lemma

    def _link(self, index: int) -> Link:
        mention = self._document.all_mentions[index]
        entity = self._document.entity_of(mention)
        if self._anaphors.is_open(index):
            return self._rank(index)
        if entity.is_name_fixed:
            link = Link(self._register.fixed(entity), 1.0 if mention.level == "name" else mention.confidence)
        elif mention.level == "pronoun":
            return self._follow(index)
        elif mention.level == "name" and (name := parse_proper_name(mention.head, entity.type)):
            linked = list(reversed(self._chains[entity.id].values()))
            link = Link(self._register.named(name, linked, mention.confidence, self._seen), 1.0)
        elif self._chains[entity.id] and mention.confidence >= _LIKELY:
            link = Link(next(reversed(self._chains[entity.id].values())), mention.confidence)
        else:
            link = Link(self._new(index), 1.0)
        self._complete(link.referent, index)
        return link

    def _rank(self, index: int) -> Link:
        link = self._anaphors.rank(index)
        if link is None:
            confidence = self._document.all_mentions[index].confidence
            is_new = confidence if self._document.records[index].antecedent is None else 1 - confidence
            link = (
                Link(self._new(index), is_new, is_ranked=True)
                if self._reading.pronoun(index)
                else Link(self._new(index), 1.0)
            )
        elif link.referent.id == UNENTERED:
            self._register.enter(link.referent)
        if link.probability >= _LIKELY or link.referent.type is None:
            self._complete(link.referent, index)
        return link

    def _follow(self, index: int) -> Link:
        """A pronoun's link as the engine made it."""
        mention, antecedent = self._document.all_mentions[index], self._document.records[index].antecedent
        if mention.entity_id in self._speakers:
            return Link(self._register.speaker(self._speakers[mention.entity_id]), mention.confidence)
        if antecedent is not None and (earlier := self._all_links.get(antecedent)):
            return earlier._replace(probability=earlier.probability * mention.confidence)
        chain = self._chains[mention.entity_id]
        return Link(next(reversed(chain.values())) if chain else self._new(index), mention.confidence)

    def _new(self, index: int) -> Referent:
        return self._register.new(self._document.all_mentions[index].text[:_LONGEST_NAME])

    def _complete(self, referent: Referent, index: int) -> None:
        """Give a referent what it still lacks and one of its mentions shows: a type, a phrase and a noun."""
        mention = self._document.all_mentions[index]
        referent.type = referent.type or self._document.entity_of(mention).type
        if referent.phrase is None and (mention.level != "pronoun" or referent.is_named):
            referent.is_plural = mention.number == "plural" and mention.level != "pronoun"
            if referent.is_named:
                referent.phrase = self._written_name(referent, index)
                referent.stem, referent.speaker = name_key(referent.name), None
            else:
                self._describer.describe(referent, index)
        # The last word of "the Amalfi Coast" says what it is, but that of "Ana Baker" does not.
        if mention.level == "nominal" or (mention.level == "name" and referent.type != "person"):
            noun = mention.head.lower().rpartition(" ")[-1]
            if noun not in referent.nouns and len(referent.nouns) < _MOST_NOUNS:
                referent.nouns.append(noun)

    def _written_name(self, referent: Referent, index: int) -> str:
        mention = self._document.all_mentions[index]
        is_thing = referent.type != "person"
        if is_thing and referent.key is None and is_title(mention.text) and is_within(referent.name, mention.text):
            return mention.text
        written = self._replacements.of(index)
        if written and name_key(written.text) == name_key(referent.name):
            return written.text
        has_article = mention.text.lower().startswith(f"the {referent.name.lower()}")
        return f"the {referent.name}" if has_article and is_thing else referent.name
