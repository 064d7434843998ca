"""Which form of an entity's name to write. Mentions are given by their index."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from antecede.analysis.phrases import spell
from antecede.assembly.phrase_edges import with_attached
from antecede.assembly.wording import Occurrence, Wording, WrittenName
from antecede.english.determiners import DEMONSTRATIVES, QUANTIFIERS
from antecede.english.names import ProperName, comparable, is_short_for, is_within, parse_proper_name
from antecede.english.titles import NAME_CONNECTORS
from antecede.english.wordnet import is_common_noun
from antecede.resolved.parts import Entity, Mention
from antecede.resolved.text import MentionRecord, ResolvedText
from antecede.rewriting.voices import is_role_label

_LONGEST_NAME = 6  # words; a longer one does not replace a thing's short name
_MENTIONS_SEARCHED = 20  # for a name's article, or for its last use
_SEVERAL_PEOPLE = re.compile(r" and |^[Tt]he .*s$")  # "Ana and Bo", "the Linds"


class Name(NamedTuple):
    """A name as it is to be written, and the mention that it comes from."""

    text: str
    source: Mention


class Naming:
    """Words the names of one text, and remembers its work."""

    def __init__(self, document: ResolvedText) -> None:
        self._document, self._syntax = document, document.syntax
        self._wording = Wording(document.text, document.syntax)
        self._written: dict[int, str | None] = {}
        self._usual: dict[int, Name] = {}
        self._uses: dict[tuple[int, str], list[Mention]] = {}  # by entity id and name

    def written(self, index: int) -> str | None:
        """The name in a mention, with its article; None if it has none that could stand for the entity."""
        if index not in self._written:
            is_name = self._document.all_mentions[index].level == "name"
            self._written[index] = (self._read(index) if is_name else None) or self._name_at_end(index)
        return self._written[index]

    def usual(self, index: int) -> Name:
        """The name that tells a reader who is meant by the name at an index, and is no longer than that takes."""
        if index not in self._usual:
            self._usual[index] = self._find_usual(index)
        return self._usual[index]

    def _find_usual(self, index: int) -> Name:
        source = self._document.all_mentions[index]
        entity, text = self._document.entity_of(source), self.written(index) or source.head
        name = _usual_name(entity)
        if _gives_way(text, name, source, entity) and (uses := self._uses_of(name, entity)):
            source = last_before(uses, source.start)
            text = name
        return Name(with_article(text, entity), source)

    def in_sentence(self, anchor: int, index: int) -> Name | None:
        """A shorter form of an anchor's name that the sentence of the mention at `index` has just used."""
        document, sentence_of = self._document, self._syntax.sentence_of
        entity_id, sentence = document.all_mentions[index].entity_id, sentence_of[document.records[index].root]
        for other in reversed(range(max(0, index - _MENTIONS_SEARCHED), index)):
            if sentence_of[document.records[other].root] != sentence:
                break
            mention = document.all_mentions[other]
            is_in_brackets = document.text[mention.start - 1 : mention.start] == "("
            if mention.entity_id == entity_id and not is_in_brackets and (text := self.written(other)):
                is_same_name = self.fullest(other).text == self.fullest(anchor).text
                if is_same_name and len(text) < len(self.usual(anchor).text):
                    return Name(with_article(text, document.entity_of(mention)), mention)
        return None

    def fullest(self, index: int) -> Name:
        """The entity's own name if the one at an index is a form of it, and otherwise that one."""
        source = self._document.all_mentions[index]
        entity, text = self._document.entity_of(source), self.written(index) or source.head
        own, full = parse_proper_name(text, entity.type), parse_proper_name(entity.name, entity.type)
        is_form = entity.is_named and own and full and (is_short_for(own, full) or own.is_acronym)
        return Name(entity.name if is_form else text, source)

    def _read(self, index: int) -> str | None:
        document, syntax = self._document, self._syntax
        mention, record = document.all_mentions[index], document.records[index]
        lower = syntax.words.lower
        if lower[record.first] in QUANTIFIERS or is_role_label(document, index):
            return None
        written = self._wording.name(Occurrence(mention, record), document.entity_of(mention).type)
        if written is None or "PRON" in syntax.upos[written.words.start : written.words.stop]:
            return None
        words, text = written.words, written.name.text
        if self._needs_its_modifiers(index, words):
            return None
        end = with_attached(syntax, words[-1], record.last)
        text += spell(document.text, syntax, range(words.stop, end + 1))
        if not (written.has_article or self._takes_article(record, written)):
            return text
        is_pointed_at = lower[record.first] == "this" and not written.name.is_personal
        return f"this {text}" if is_pointed_at else f"the {text}"

    def _name_at_end(self, index: int) -> str | None:
        """The name after a long office, where the parse missed it: "party leader and Prime Minister Ana Ruiz"."""
        document, syntax = self._document, self._syntax
        record, entity = document.records[index], document.entity_of(document.all_mentions[index])
        if syntax.upos[record.last] != "PROPN" or entity.gender not in ("masculine", "feminine"):
            return None
        start = record.last
        while start > record.first and syntax.upos[start - 1] == "PROPN":
            start -= 1
        before = syntax.upos[record.first : start]
        if entity.type != "person" or not before or not {"ADP", "PRON", "AUX", "SCONJ"}.isdisjoint(before):
            return None
        name = parse_proper_name(spell(document.text, syntax, range(start, record.last + 1)), "person")
        return name.text if name and name.given and (before[-1] == "NOUN" or name.office) else None

    def _takes_article(self, record: MentionRecord, written: WrittenName) -> bool:
        """Whether a name needs "the", as its determiner shows: "the Dalai Lama", "Halvex's Data Centre"."""
        syntax, words = self._syntax, written.words
        if not words.start or not written.name.text.startswith(syntax.words.forms[words.start]):
            return False  # an office stands between them
        before = words.start - 1
        if syntax.words.lower[before] == "such":
            return True
        if syntax.words.lower[before] in ("the", *DEMONSTRATIVES):
            return syntax.upos[before] == "DET" and syntax.parents[before] in words
        is_determined = before >= record.first and syntax.xpos[before] in ("DT", "PRP$", "POS")
        return is_determined and not written.name.is_personal and is_common_noun(syntax.words.lower[words[-1]])

    def _needs_its_modifiers(self, index: int, words: range) -> bool:
        """Whether a capitalised noun names a kind, so that "the other Party" and "a Lender" are descriptions."""
        record, syntax = self._document.records[index], self._syntax
        if words.start == record.first or syntax.xpos[record.first] not in ("DT", "PRP$"):
            return False
        is_modified = syntax.upos[words.start - 1] in ("ADJ", "VERB") or syntax.words.lower[words.start - 1] != "the"
        return is_modified and self._wording.has_only_common_nouns(words)

    def _uses_of(self, name: str, entity: Entity) -> list[Mention]:
        if (entity.id, name) not in self._uses:
            bare = name.removeprefix("the ")
            uses = [each for each in entity.mentions if each.level == "name" and is_within(bare, each.text)]
            self._uses[entity.id, name] = uses
        return self._uses[entity.id, name]


def is_plural_name(name: str, source: Mention, entity: Entity) -> bool:
    """Whether the name that a caller gave takes a plural verb. The "we" of a firm takes its singular name."""
    names_several = entity.type == "person" and _SEVERAL_PEOPLE.search(name)
    return source.number == "plural" and (source.level != "pronoun" or bool(names_several))


def with_article(name: str, entity: Entity) -> str:
    """A name with "the" before it, if the text writes it so."""
    # "The young Picasso" needs no article without its adjective, but "the new Speaker of the House" does.
    if name.lower().startswith(("the ", "this ")) or (entity.type == "person" and " of " not in name):
        return name
    for mention in entity.mentions[:_MENTIONS_SEARCHED]:
        spelling = " ".join(mention.text.split())
        before = spelling.removesuffix(name).lower().split()
        # The article of "the Republic of Albania" is not Albania's.
        if spelling.endswith(name) and before[:1] == ["the"] and NAME_CONNECTORS.isdisjoint(before[1:]):
            return f"the {name}"
    return name


def last_before(mentions: Sequence[Mention], offset: int) -> Mention:
    """The last of the mentions that begins no later than `offset`, or else the first."""
    return mentions[max(0, bisect_right(mentions, offset, key=lambda mention: mention.start) - 1)]


def _usual_name(entity: Entity) -> str:
    """The entity's name; but where a person's has middle names, a shorter form that the text uses at least as often."""
    full = parse_proper_name(entity.name, entity.type)
    if full is None or not _has_middle_names(full):
        return entity.name
    shorter = {}
    for alias, count in entity.name_counts[1:]:
        short = parse_proper_name(alias, entity.type)
        if short and count >= entity.name_counts[0][1] and not _has_middle_names(short) and is_short_for(short, full):
            shorter[alias] = bool(short.given), count
    return max(shorter, key=shorter.__getitem__, default=entity.name)


def _has_middle_names(name: ProperName) -> bool:
    return name.is_personal and sum(len(given) > 1 for given in name.given) > 1


def _gives_way(written: str, name: str, source: Mention, entity: Entity) -> bool:
    """Whether the entity's usual name is to stand in place of this one."""
    if written.removeprefix("the ") == name or written.startswith("this ") or not entity.is_named:
        return False
    own, usual = parse_proper_name(written, entity.type), parse_proper_name(name, entity.type)
    if own is None or usual is None:
        return False
    if own.is_personal and _has_middle_names(own) and is_short_for(usual, own):
        return True
    if _has_middle_names(usual) or len(name.split()) > max(_LONGEST_NAME, len(written.split())):
        return False
    if name.isupper() and not written.isupper():
        return False  # a heading's capitals
    if is_within(written, name):
        return entity.type == "person" or not _stands_alone(written, entity)
    if source.head.isupper() and own.is_acronym:
        is_alias = any(comparable(alias.removeprefix("the ")) == own.words for alias in entity.aliases)
        return is_alias and not name.isupper()
    # "Mr. Roy" tells him from the other Roys as the text does, so it stays.
    return own.is_personal and (own.key == usual.key or not own.title) and is_short_for(own, usual)


def _stands_alone(written: str, entity: Entity) -> bool:
    """Whether a thing mostly goes by this short name. That is clear enough, and the longer may be a product's."""
    uses = dict(entity.name_counts)
    return uses.get(written, 0) > uses[entity.name] and not written.startswith("the ") and not written.isupper()
