"""What to put in a mention's place, and how sure that is. Mentions are given by their index."""

from copy import copy
from functools import cached_property
from typing import NamedTuple

from antecede.english.categories import Person
from antecede.english.determiners import QUANTIFIERS
from antecede.english.inflection import coordinated, possessive
from antecede.english.nouns import ANYBODY, VAGUE_NOUNS
from antecede.english.pronouns import PRONOUNS
from antecede.english.wordnet import is_common_noun
from antecede.english.words import ATTACHED
from antecede.resolved.parts import Entity, Mention
from antecede.resolved.text import ResolvedText, id_of
from antecede.rewriting.anchors import Anchor, find_anchors
from antecede.rewriting.grammar import is_possessive, is_predicate
from antecede.rewriting.name_confidence import NameConfidence
from antecede.rewriting.naming import Naming, is_plural_name, last_before, with_article
from antecede.rewriting.phrasing import MOST_WORDS, Phrasing, counted_noun, is_plural, joined
from antecede.rewriting.voices import is_one_voice, is_role_label, quotation_at

_NARROWING_RELATIONS = ("nummod", "nmod", "nmod:poss", "acl", "acl:relcl")
_MOST_NESTING = 2
_NAME_PREFERENCE = 0.7  # a name wins over a description while it is this share as sure


class Replacement(NamedTuple):
    """A name or a description, with the mentions that it came from and the probability that it is right."""

    text: str
    plural: bool
    sources: tuple[Mention, ...]
    confidence: float = 1.0
    is_name: bool = False
    anchor: Anchor | None = None  # none for a list of a group's members

    def possessive(self, apostrophe: str) -> str:
        """Its text with a possessive ending: "the girls'", but "Ana and James's"."""
        last = self.text.split()[-1]
        ends_in_name = " and " in self.text and last.istitle() and not is_common_noun(last.lower().removesuffix("s"))
        return possessive(self.text, self.plural and not ends_in_name, apostrophe)


class _Anchors(NamedTuple):
    names: dict[int, Anchor]
    descriptions: dict[int, Anchor]
    introductions: dict[int, Anchor]  # the first description alone


class Replacements:
    """Finds the replacements in one text, and remembers its work.

    Args:
        document: The text.
        apostrophe: The one to write, straight or curly.
        names_speakers: Turn "my boss" into "Ana's boss" even within Ana's own words.
    """

    def __init__(self, document: ResolvedText, apostrophe: str = "'", *, names_speakers: bool = False) -> None:
        self._document, self._syntax, self._apostrophe = document, document.syntax, apostrophe
        self._names_speakers, self._in_full = names_speakers, False
        self._naming, self._phrasing = Naming(document), Phrasing(document)
        self.confidence = NameConfidence(document)
        self._anchors: dict[int, _Anchors] = {}  # by entity id
        self.given: dict[int, Replacement | None] = {}  # what a caller has decided for some mentions, by index

    def for_search(self) -> "Replacements":
        """The same, with each name in its fullest form and not in the one that reads best. The two share their work."""
        other = copy(self)
        other._names_speakers = other._in_full = True
        return other

    def of(self, index: int, depth: int = 0) -> Replacement | None:
        """A name, unless a description is much surer; failing both, the members of the mention's group.

        A description's own replacement is the one that introduced its entity.

        Args:
            index: The mention to replace.
            depth: How many other replacements this one lies inside.
        """
        if index in self.given:
            return self.given[index]
        document = self._document
        entity = document.entity_of(document.all_mentions[index])
        anchors = self._anchors_of(entity)
        name, description = anchors.names.get(index), anchors.descriptions.get(index)
        if description and description.mention == index:
            description = None if name else anchors.introductions[index]
        if name and description and self._is_term_at_hand(description.mention, index):
            name = None
        name_chance = self.confidence.of(index, name) if name else 0.0
        description_chance = self.confidence.of(index, description) if description else 0.0
        if name and name_chance >= _NAME_PREFERENCE * description_chance:
            return self._name(name.mention, index, entity)._replace(confidence=name_chance, anchor=name)
        if description and (found := self._description(description.mention, index, depth)):
            return found._replace(confidence=found.confidence * description_chance, anchor=description)
        return self._members(entity, index, depth)

    def near(self, entity: Entity, offset: int) -> Replacement | None:
        """What an entity goes by at this place in the text."""
        return self.of(self._document.index_of(last_before(entity.mentions, offset)))

    def _is_term_at_hand(self, anchor: int, index: int) -> bool:
        """Whether a sentence has just used a defined term, such as "the Company", which serves as the name there."""
        form = self._syntax.words.forms[self._document.records[anchor].root]
        is_term = form.istitle() and self._document.all_mentions[anchor].number != "plural"
        opens_sentence = self._syntax.opens_sentence[self._document.records[anchor].root]
        return is_term and not (opens_sentence or self._in_full) and self._share_a_sentence(anchor, index)

    def _anchors_of(self, entity: Entity) -> _Anchors:
        if entity.id not in self._anchors:
            self._anchors[entity.id] = self._find_anchors(entity)
        return self._anchors[entity.id]

    def _find_anchors(self, entity: Entity) -> _Anchors:
        document = self._document
        if entity.is_name_fixed:
            return _Anchors(self._fixed_name_anchors(entity), descriptions={}, introductions={})
        names = find_anchors(document, entity, lambda index: self._naming.written(index) is not None)
        descriptions = find_anchors(document, entity, self._is_description)
        first = min((anchor.mention for anchor in descriptions.values()), default=None)
        introductions = {} if names or first is None else find_anchors(document, entity, lambda index: index == first)
        return _Anchors(names, descriptions, introductions)

    def _fixed_name_anchors(self, entity: Entity) -> dict[int, Anchor]:
        """The caller's name holds for the entity's most telling mentions, even if they are only pronouns."""
        document = self._document
        first = document.index_of(entity.mentions[0])
        return (
            find_anchors(document, entity, lambda index: document.all_mentions[index].level == "name")
            or find_anchors(document, entity, lambda index: document.all_mentions[index].level == "nominal")
            or find_anchors(document, entity, lambda index: index == first)
        )

    def _is_description(self, index: int) -> bool:
        syntax, root = self._syntax, self._document.records[index].root
        if syntax.upos[root] not in ("NOUN", "PROPN") or syntax.relations[root] in ("vocative", "compound", "xcomp"):
            return False
        if self._naming.written(index) or is_predicate(syntax, root) or is_role_label(self._document, index):
            return False
        words, lower = self._phrasing.words(index), syntax.words.lower
        if "-" in lower[max(0, words.start - 1) : words.start + 1] and syntax.words.gaps[words.start] == ATTACHED:
            return False  # the span begins inside a word, such as "93-year-old"
        if (noun := counted_noun(self._document, index)) is not None:
            if noun not in words:
                return False
            root = noun
        is_narrowed = syntax.child(root, *_NARROWING_RELATIONS) is not None
        has_modifier = any(syntax.upos[word] in ("ADJ", "NOUN", "PROPN") for word in words if word != root)
        is_vague = not has_modifier and (lower[root] in VAGUE_NOUNS or (lower[root] in ANYBODY and not is_narrowed))
        # "Everyone loves his mother" cannot be said with a name.
        return len(words) <= MOST_WORDS and not is_vague and lower[words[0]] not in QUANTIFIERS

    def _name(self, anchor: int, index: int, entity: Entity) -> Replacement:
        source = self._document.all_mentions[anchor]
        if entity.is_name_fixed:
            text, sources = with_article(entity.name, entity), (source,) if source.level == "name" else ()
            return Replacement(text, is_plural_name(text, source, entity), sources, is_name=True)
        if self._in_full:
            name = self._naming.fullest(anchor)
        else:
            # After a short name in the same sentence, a longer one would sound like someone else's.
            name = self._naming.in_sentence(anchor, index) or self._naming.usual(anchor)
        plural = name.source.number == "plural" and entity.gender not in ("masculine", "feminine")
        return Replacement(name.text, plural, (name.source,), is_name=True)

    def _description(self, anchor: int, index: int, depth: int) -> Replacement | None:
        mention = self._document.all_mentions[anchor]
        is_in_same_sentence = anchor != index and self._share_a_sentence(anchor, index)
        record = self._document.records[index]
        owns = not self._in_full and record.first == record.last and is_possessive(self._syntax, record.root)
        spellings = self._phrasing.spellings(anchor, is_in_same_sentence=is_in_same_sentence, owns=owns)
        confidence = 1.0
        for word in spellings:
            if self._syntax.upos[word] == "PRON" and self._syntax.words.lower[word] in PRONOUNS:
                inner = self._inner_pronoun(word, index, depth, opens_phrase=word == min(spellings))
                if inner is None:
                    return None
                spellings[word], chance = inner
                confidence *= chance
        plural = is_plural(self._document, anchor, after_they=self._document.all_mentions[index].number == "plural")
        return Replacement(joined(self._syntax, spellings), plural, (mention,), confidence)

    def _inner_pronoun(self, word: int, index: int, depth: int, *, opens_phrase: bool) -> tuple[str, float] | None:
        """A pronoun inside a description is replaced too: "her teacher" could be anyone's, further on."""
        owner = self._one_word_mentions.get(word)
        if owner is None or depth >= _MOST_NESTING:
            return None
        inner, owns = self.of(owner, depth + 1), is_possessive(self._syntax, word)
        if PRONOUNS[self._syntax.words.lower[word]].person != Person.THIRD:
            is_named = inner is not None and inner.is_name
            if not (is_named and self._names_speakers) and (pronoun := self._in_voice(owner, index)):
                return pronoun, 1.0
            if not is_named:
                return ("the", 1.0) if owns and opens_phrase and self._syntax.words.lower[word + 1] != "own" else None
        if inner is None:
            return None
        return inner.possessive(self._apostrophe) if owns else inner.text, inner.confidence

    def _in_voice(self, owner: int, index: int) -> str | None:
        """An "I", "we" or "you" as the speaker at `index` would say it, if a pronoun will do there."""
        document = self._document
        pronoun, root = document.all_mentions[owner], document.records[owner].root
        here = quotation_at(document, document.all_mentions[index].start)
        form = self._syntax.words.lower[root]
        if is_one_voice(quotation_at(document, pronoun.start), here):
            return "I" if form == "i" else form
        if here is None or form not in ("my", "your"):
            return None
        return {id_of(here.speaker): "my", id_of(here.addressee): "your"}.get(pronoun.entity_id)

    def _share_a_sentence(self, one: int, other: int) -> bool:
        records, sentence_of = self._document.records, self._syntax.sentence_of
        return sentence_of[records[one].root] == sentence_of[records[other].root]

    @cached_property
    def _one_word_mentions(self) -> dict[int, int]:
        """The index of each, by its word."""
        records = self._document.records
        return {record.first: index for index, record in enumerate(records) if record.first == record.last}

    def _members(self, group: Entity, index: int, depth: int) -> Replacement | None:
        if not group.members or depth >= _MOST_NESTING:
            return None
        mention = self._document.all_mentions[index]
        parts = []
        for member in group.members:
            latest = last_before(member.mentions, mention.start)
            part = self.of(self._document.index_of(latest), depth + 1)
            if part is None:
                return None
            parts.append(part)
        return Replacement(
            text=coordinated([part.text for part in parts]),
            plural=True,
            sources=tuple(source for part in parts for source in part.sources),
            confidence=min(part.confidence for part in parts) * mention.confidence,
            is_name=all(part.is_name for part in parts),
        )
