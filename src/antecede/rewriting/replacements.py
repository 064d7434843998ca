"""What to put in a mention's place, and how sure that is. Mentions are given by their index."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from antecede.english.determiners import QUANTIFIERS
from antecede.english.inflection import coordinated, possessive
from antecede.english.names import comparable, is_short_for, is_within, parse_proper_name
from antecede.english.pronouns import PRONOUNS
from antecede.resolved.parts import Entity, Mention
from antecede.resolved.text import ResolvedText
from antecede.rewriting.anchors import Anchor, find_anchors
from antecede.rewriting.grammar import is_possessive, is_predicate
from antecede.rewriting.phrasing import core_words, joined, respelled

_MOST_WORDS = 10
_MOST_NESTING = 2
_LONGEST_PERSONAL_NAME = 3  # words; a longer one does not replace a short form
_LONGEST_NAME = 6  # the same, for anything else
_NAME_PREFERENCE = 0.7  # a name wins over a description while it is this share as sure
_SEVERAL_PEOPLE = re.compile(r" and |^[Tt]he .*s$")  # "Ana and Bo", "the Linds"
_MENTIONS_SEARCHED = 20  # for a name's article


class Replacement(NamedTuple):
    """A name or a description, with the mentions that it came from and the probability that it is right."""

    text: str
    plural: bool
    sources: tuple[Mention, ...]
    confidence: float

    def discounted(self, confidence: float) -> "Replacement":
        """The same, reached through one more step that is only this likely to be right."""
        return self._replace(confidence=self.confidence * confidence)


class _Anchors(NamedTuple):
    names: dict[int, Anchor]
    descriptions: dict[int, Anchor]


class Replacements:
    """Finds the replacements in one text, and remembers its work."""

    def __init__(self, document: ResolvedText, apostrophe: str) -> None:
        self._document, self._syntax, self._apostrophe = document, document.syntax, apostrophe
        self._anchors: dict[int, _Anchors] = {}  # by entity id
        self._full_names: dict[int, list[Mention]] = {}  # by entity id
        self._of_anchor: dict[int, Replacement | None] = {}
        self.given: dict[int, Replacement | None] = {}  # what a caller has decided for some mentions, by index

    def of(self, index: int, depth: int = 0) -> Replacement | None:
        """A name, unless a description is much surer; failing both, the members of the mention's group.

        Args:
            index: The mention to replace.
            depth: How many other replacements this one lies inside.
        """
        if index in self.given:
            return self.given[index]
        entity = self._document.entity_of(self._document.all_mentions[index])
        anchors = self._anchors_of(entity)
        name, description = anchors.names.get(index), anchors.descriptions.get(index)
        if name and description and description.mention != index and _is_much_surer(description, name):
            name = None
        anchor = name or description
        if anchor is None:
            return self._members(entity, index, depth)
        if anchor.mention not in self._of_anchor:
            self._of_anchor[anchor.mention] = None  # a description may lead back to itself
            if entity.is_name_fixed:
                self._of_anchor[anchor.mention] = self._fixed_name(anchor.mention, entity)
            elif name:
                self._of_anchor[anchor.mention] = self._name(anchor.mention, entity)
            else:
                self._of_anchor[anchor.mention] = self._description(anchor.mention, depth)
        replacement = self._of_anchor[anchor.mention]
        return None if replacement is None else replacement.discounted(anchor.confidence)

    def near(self, entity: Entity, offset: int) -> Replacement | None:
        """What an entity goes by at this place in the text."""
        return self.of(self._document.index_of(_last_before(entity.mentions, offset)))

    def _anchors_of(self, entity: Entity) -> _Anchors:
        if entity.id not in self._anchors:
            if entity.is_name_fixed:
                anchors = _Anchors(names=self._fixed_name_anchors(entity), descriptions={})
            else:
                anchors = _Anchors(
                    names=find_anchors(self._document, entity, self._is_name),
                    descriptions=find_anchors(self._document, entity, self._is_description),
                )
            self._anchors[entity.id] = anchors
        return self._anchors[entity.id]

    def _fixed_name_anchors(self, entity: Entity) -> dict[int, Anchor]:
        """The caller's name holds for the entity's most telling mentions, even if they are only pronouns."""
        document = self._document
        first = document.index_of(entity.mentions[0])
        return (
            find_anchors(document, entity, lambda index: document.all_mentions[index].level == "name")
            or find_anchors(document, entity, lambda index: document.all_mentions[index].level == "nominal")
            or find_anchors(document, entity, lambda index: index == first)
        )

    def _is_name(self, index: int) -> bool:
        if self._document.all_mentions[index].level != "name":
            return False
        words = core_words(self._document, index)
        return len(words) <= _MOST_WORDS and "PRON" not in self._syntax.upos[words.start : words.stop]

    def _is_description(self, index: int) -> bool:
        syntax, root = self._syntax, self._document.records[index].root
        if syntax.upos[root] not in ("NOUN", "PROPN") or syntax.relations[root] in ("vocative", "compound", "xcomp"):
            return False
        words = core_words(self._document, index)
        # "Everyone loves his mother" cannot be said with a name.
        is_quantified = syntax.words.lower[words[0]] in QUANTIFIERS
        return len(words) <= _MOST_WORDS and not (is_quantified or is_predicate(syntax, root))

    def _fixed_name(self, index: int, entity: Entity) -> Replacement:
        source = self._document.all_mentions[index]
        text = f"the {entity.name}" if _lacks_article(entity.name, entity) else entity.name
        # The "we" of a firm takes its singular name.
        names_several = entity.type == "person" and _SEVERAL_PEOPLE.search(text)
        is_one_body = source.level == "pronoun" and not names_several
        plural = source.number == "plural" and not is_one_body
        return Replacement(text, plural, sources=(source,) if source.level == "name" else (), confidence=1.0)

    def _name(self, index: int, entity: Entity) -> Replacement:
        """The entity's own name where this one shortens it, and otherwise this one."""
        source = self._document.all_mentions[index]
        text = joined(self._syntax, respelled(self._document, core_words(self._document, index), definite=False))
        if _gives_way(text, source, entity) and (full_names := self._full_names_of(entity)):
            source, text = _last_before(full_names, source.start), entity.name
        if _lacks_article(text, entity):
            text = f"the {text}"
        return Replacement(text, plural=source.number == "plural", sources=(source,), confidence=1.0)

    def _full_names_of(self, entity: Entity) -> list[Mention]:
        if entity.id not in self._full_names:
            self._full_names[entity.id] = [
                each for each in entity.mentions if each.level == "name" and is_within(entity.name, each.text)
            ]
        return self._full_names[entity.id]

    def _description(self, index: int, depth: int) -> Replacement | None:
        mention, words = self._document.all_mentions[index], core_words(self._document, index)
        spellings = respelled(self._document, words, definite=True)
        confidence = 1.0
        for word in words:
            if self._syntax.upos[word] == "PRON" and self._syntax.words.lower[word] in PRONOUNS:
                inner = self._inner_pronoun(word, depth)
                if inner is None:
                    return None
                spellings[word] = inner.text
                confidence *= inner.confidence
        text = joined(self._syntax, spellings)
        return Replacement(text, plural=mention.number == "plural", sources=(mention,), confidence=confidence)

    def _inner_pronoun(self, word: int, depth: int) -> Replacement | None:
        """A pronoun inside a description is replaced too: "her teacher" could be anyone's, further on."""
        index = self._one_word_mentions.get(word)
        if index is None or depth >= _MOST_NESTING:
            return None
        inner = self.of(index, depth + 1)
        if inner and is_possessive(self._syntax, word):
            return inner._replace(text=possessive(inner.text, inner.plural, self._apostrophe))
        return inner

    @cached_property
    def _one_word_mentions(self) -> dict[int, int]:
        """The index of each, by its word."""
        records = self._document.records
        return {record.first: index for index, record in enumerate(records) if record.first == record.last}

    def _members(self, group: Entity, index: int, depth: int) -> Replacement | None:
        if not group.members:
            return None
        mention = self._document.all_mentions[index]
        parts = []
        for member in group.members:
            latest = _last_before(member.mentions, mention.start)
            part = self.of(self._document.index_of(latest), depth + 1)
            if part is None:
                return None
            parts.append(part)
        return Replacement(
            text=coordinated([part.text for part in parts]),
            plural=True,
            sources=tuple(source for part in parts for source in part.sources),
            confidence=min(part.confidence for part in parts) * mention.confidence,
        )


def _gives_way(written: str, source: Mention, entity: Entity) -> bool:
    """Whether the entity's name is to stand in place of this one, which shortens it or puts an office before it."""
    if written == entity.name or not entity.is_named:
        return False
    longest = _LONGEST_PERSONAL_NAME if entity.type == "person" else _LONGEST_NAME
    if len(entity.name.split()) > max(longest, len(written.split())):
        return False
    if is_within(written, entity.name):
        return entity.type == "person" or not _stands_alone(written, entity)
    own, full = parse_proper_name(written, entity.type), parse_proper_name(entity.name, entity.type)
    if own is None or full is None:
        return False
    if source.head.isupper() and own.is_acronym:
        return any(comparable(alias.removeprefix("the ")) == own.words for alias in entity.aliases)
    # "Mr. Roy" tells him from the other Roys as the text does, so it stays.
    return own.is_personal and (own.key == full.key or not own.title) and is_short_for(own, full)


def _stands_alone(written: str, entity: Entity) -> bool:
    """Whether a thing mostly goes by this short name. That is clear enough, and the longer may be a product's."""
    uses = dict(entity.name_counts)
    return uses.get(written, 0) > uses[entity.name] and not written.startswith("the ") and not written.isupper()


def _is_much_surer(description: Anchor, name: Anchor) -> bool:
    return name.confidence < _NAME_PREFERENCE * description.confidence


def _lacks_article(name: str, entity: Entity) -> bool:
    """Whether the text writes "the" before this name."""
    # "The young Picasso" needs no article without its adjective, but "the new Speaker of the House" does.
    if name.lower().startswith("the ") or (entity.type == "person" and " of " not in name):
        return False
    spellings = (" ".join(mention.text.split()) for mention in entity.mentions[:_MENTIONS_SEARCHED])
    return any(spelling.lower().startswith("the ") and spelling.endswith(name) for spelling in spellings)


def _last_before(mentions: Sequence[Mention], offset: int) -> Mention:
    """The last of the mentions that begins no later than `offset`, or else the first."""
    return mentions[max(0, bisect_right(mentions, offset, key=lambda mention: mention.start) - 1)]
