"""What to call an entity in a sentence, and how sure it is that a mention means that entity."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from antecede.analysis.lexicon import PRONOUNS, word_set
from antecede.analysis.phrases import core_phrase, spell
from antecede.analysis.words import ATTACHED
from antecede.assembly import join_names
from antecede.document import Document, Entity, Mention
from antecede.rewriting.grammar import is_possessive, possessive

# "Everyone loves his mother" cannot be said with a name.
_QUANTIFIERS = word_set("every each no any either neither all most many few some several what which whatever one such")
_BECOME_THE = word_set("a an another this that these those")
_MOST_WORDS = 10
_MOST_NESTING = 2


class Name(NamedTuple):
    text: str
    plural: bool
    sources: tuple[Mention, ...]
    confidence: float  # of the pronouns that had to be replaced inside it


class Names:
    def __init__(self, document: Document, apostrophe: str) -> None:
        self.document, self.syntax, self.apostrophe = document, document.syntax, apostrophe
        self._names: dict[int, Name | None] = {}

    @cached_property
    def _pronoun_at(self) -> dict[int, int]:
        return {r.first: number for number, r in enumerate(self.document.records) if r.first == r.last}

    @cached_property
    def trust(self) -> list[float]:
        """For each mention, the confidence in the links that lead from it to a mention of its entity's best level."""
        document = self.document
        mentions, trust = document.all_mentions, [0.0] * len(document.records)
        for entity in document.all_entities:
            if len(entity.mentions) == 1 and not entity.members:
                continue
            levels = {mention.level for mention in entity.mentions}
            best = next(level for level in ("name", "nominal", "pronoun") if level in levels)
            numbers = [document.number_of(mention) for mention in entity.mentions]
            # Mentions before the first name depend on the link that joins that name to them.
            anchor = next(mentions[number] for number in numbers if mentions[number].level == best)
            for number in numbers:
                mention, antecedent = mentions[number], document.records[number].antecedent
                if mention.level == best and (best != "pronoun" or antecedent is None):
                    trust[number] = 1.0 if best == "name" or antecedent is None else mention.confidence**0.5
                elif antecedent is None or antecedent > number:
                    trust[number] = anchor.confidence
                else:
                    # Doubt wears off along a chain, as later mentions weigh the whole entity afresh.
                    trust[number] = mention.confidence * trust[antecedent] ** 0.75
        return trust

    def of(self, entity: Entity, depth: int = 0) -> Name | None:
        if entity.id not in self._names:
            self._names[entity.id] = None  # a description may lead back to its own entity
            self._names[entity.id] = self._find(entity, depth)
        return self._names[entity.id]

    def _find(self, entity: Entity, depth: int) -> Name | None:
        names = [mention for mention in entity.mentions if mention.level == "name"]
        if names and not (entity.members and any(word in PRONOUNS for word in entity.name.lower().split())):
            bare = entity.name.removeprefix("the ")
            source = next((mention for mention in names if " ".join(mention.head.split()) in bare), names[0])
            is_plural = source.number == "plural"
            return Name(entity.name, is_plural, (source,), 1.0) if len(bare.split()) <= _MOST_WORDS else None
        described = (self._description(m, entity, depth) for m in entity.mentions[:20] if m.level != "pronoun")
        if name := next(filter(None, described), None):
            return name
        members = [self.of(member, depth + 1) for member in entity.members]
        parts = [member for member in members if member]
        if not members or len(parts) < len(members):
            return None
        sources = tuple(source for part in parts for source in part.sources)
        return Name(
            join_names([part.text for part in parts]), True, sources, 0.9 * min(part.confidence for part in parts)
        )

    def words_of(self, mention: Mention, kind: str | None) -> range:
        record = self.document.records[self.document.number_of(mention)]
        first, last = self.syntax.words.covering((mention.head_start, mention.head_end))
        return core_phrase(self.syntax, record.first, record.last, record.root, range(first, last + 1), kind)

    def _description(self, mention: Mention, entity: Entity, depth: int) -> Name | None:
        syntax, root = self.syntax, self.document.records[self.document.number_of(mention)].root
        words = self.words_of(mention, entity.type)
        is_predicate = syntax.child(root, "cop") is not None and syntax.child(root, "case") is None
        if syntax.upos[root] not in ("NOUN", "PROPN") or is_predicate or syntax.relations[root] == "vocative":
            return None
        if len(words) > _MOST_WORDS or syntax.words.lower[words[0]] in _QUANTIFIERS:
            return None
        confidence = 1.0
        parts = []
        for word, text in self._spelled(words):
            if syntax.upos[word] == "PRON" and syntax.words.lower[word] in PRONOUNS:
                inner = self._inner(word, depth)
                if inner is None:
                    return None
                text, confidence = inner[0], min(confidence, inner[1])
            parts.append(" " * (word > words[0] and syntax.words.gaps[word] != ATTACHED) + text)
        return Name("".join(parts), mention.number == "plural", (mention,), confidence)

    def _spelled(self, words: range) -> Iterator[tuple[int, str]]:
        """The words as a later mention would have them: definite, and without a capital that came from their place."""
        syntax = self.syntax
        for word in words:
            text = spell(self.document.text, syntax, range(word, word + 1))
            if word == words[0]:
                if text.lower() in _BECOME_THE and len(words) > 1:
                    text = "the"
                elif text.istitle() and self._is_common(word):
                    text = text.lower()
                if syntax.upos[word] == "NUM" and len(words) > 1 and text.isalpha():
                    text = f"the {text}"
            yield word, text

    def _is_common(self, word: int) -> bool:
        syntax = self.syntax
        opens = syntax.opens_sentence[word] or syntax.upos[word - 1] == "PUNCT"
        return syntax.upos[word] in ("DET", "PRON", "NUM") or (opens and syntax.upos[word] != "PROPN")

    def _inner(self, word: int, depth: int) -> tuple[str, float] | None:
        """A pronoun inside a description is replaced too: "her teacher" could be anyone's, further on."""
        number = self._pronoun_at.get(word)
        if number is None or depth >= _MOST_NESTING:
            return None
        owner = self.of(self.document.entity_of(self.document.all_mentions[number]), depth + 1)
        if owner is None:
            return None
        text = possessive(owner.text, owner.plural, self.apostrophe) if is_possessive(self.syntax, word) else owner.text
        return text, min(owner.confidence, self.trust[number])
