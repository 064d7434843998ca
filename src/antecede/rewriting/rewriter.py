"""Choosing which mentions to replace, and making the edits."""

from bisect import bisect_left
from dataclasses import dataclass

from antecede.english.categories import Number, Person
from antecede.english.inflection import capitalised, possessive, third_singular
from antecede.english.pronouns import PRONOUNS, Pronoun
from antecede.errors import InputError
from antecede.resolved.text import ResolvedText
from antecede.rewriting import grammar
from antecede.rewriting.edits import Edit, Rewritten
from antecede.rewriting.replaceable import is_replaceable_nominal, is_replaceable_pronoun, would_repeat
from antecede.rewriting.replacements import Replacement, Replacements


@dataclass(frozen=True)
class RewriteOptions:
    """The options of `Document.rewrite`, which describes them."""

    threshold: float | None = None
    nominals: bool = False
    first_and_second_person: bool = False

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold is a probability, from 0 to 1, not {self.threshold}")


class Rewriter:
    """Rewrites any parts of one text."""

    def __init__(self, document: ResolvedText, options: RewriteOptions) -> None:
        self._document, self._syntax, self._options = document, document.syntax, options
        self._threshold = document.setup.rewrite_threshold if options.threshold is None else options.threshold
        self._apostrophe = "’" if document.text.count("’") > document.text.count("'") else "'"
        self.replacements = Replacements(document, self._apostrophe)

    def indexes_within(self, start: int, end: int) -> range:
        """The indexes of the mentions that begin in this part of the text."""
        mentions = self._document.all_mentions
        first = bisect_left(mentions, start, key=lambda mention: mention.start)
        stop = bisect_left(mentions, end, key=lambda mention: mention.start)
        return range(first, stop)

    def rewrite(self, start: int, end: int, *, stand_alone: bool = False) -> Rewritten:
        """Rewrite a part of the text.

        Args:
            start: Its first character.
            end: One past its last.
            stand_alone: Also name, once, each entity that the part would otherwise only describe.
        """
        mentions, indexes = self._document.all_mentions, self.indexes_within(start, end)
        named = {mentions[index].entity_id for index in indexes if mentions[index].level == "name"}
        edits: list[Edit] = []
        replaced_up_to = start
        for index in indexes:
            mention = mentions[index]
            wants_name = self._options.nominals or (stand_alone and mention.entity_id not in named)
            is_wanted = mention.level == "pronoun" or (mention.level == "nominal" and wants_name)
            if mention.start < replaced_up_to or not is_wanted:
                continue
            replacement = self._replacement(index)
            if replacement is None:
                continue
            own_edits = self._edits(index, replacement)
            if all(start <= edit.start and edit.end <= end for edit in own_edits):
                edits += own_edits
                replaced_up_to = own_edits[0].end
                named.add(mention.entity_id)
        return Rewritten.apply(self._document.text, _without_overlaps(edits), start, end)

    def _replacement(self, index: int) -> Replacement | None:
        """What takes a mention's place, or None if it stays."""
        document = self._document
        is_pronoun = document.all_mentions[index].level == "pronoun"
        if is_pronoun:
            any_person = self._options.first_and_second_person
            is_replaceable = is_replaceable_pronoun(document, index, first_and_second_person=any_person)
        else:
            is_replaceable = is_replaceable_nominal(document, index)
        replacement = self.replacements.of(index) if is_replaceable else None
        if replacement is None or replacement.confidence < self._threshold:
            return None
        if would_repeat(document, index, replacement):
            return None
        if not is_pronoun and any(source.level != "name" for source in replacement.sources):
            return None  # one description is no better than another
        return replacement

    def _edits(self, index: int, replacement: Replacement) -> list[Edit]:
        """The edit of a mention, then those of the verbs that change with it."""
        record, mention, syntax = self._document.records[index], self._document.all_mentions[index], self._syntax
        text, confidence = self._inflected(index, replacement), round(replacement.confidence, 4)

        if text.endswith(".") and self._document.text[mention.end : mention.end + 1] == ".":
            text = text.removesuffix(".")  # "Halvex Inc." shares its full stop with the sentence

        def name_edit(end: int, text: str) -> Edit:
            return Edit(mention.start, end, text, confidence, mention, sources=replacement.sources)

        if mention.level != "pronoun":
            return [name_edit(mention.end, text)]
        pronoun = PRONOUNS[syntax.words.lower[record.root]]
        changes_agreement = not replacement.plural and not _is_third_singular(pronoun)
        edits = [name_edit(mention.end, text)]
        if verb := grammar.contraction_after(syntax, record.root):
            if changes_agreement and verb in ("are", "am", "have"):
                verb = third_singular(verb)
            start, end = syntax.words.span(record.root + 1, record.root + 1)
            if start == mention.end:
                edits = [name_edit(end, f"{text} {verb}")]
            else:  # markup lies between them, as in "<b>He</b>'s"
                edits.append(Edit(start, end, f" {verb}", confidence, mention))
        if changes_agreement:
            edited = range(mention.start, edits[-1].end)
            for word in grammar.agreeing_verbs(syntax, record.root):
                start, end = syntax.words.span(word, word)
                if start not in edited:
                    edits.append(Edit(start, end, third_singular(syntax.words.forms[word]), confidence, mention))
        return edits

    def _inflected(self, index: int, replacement: Replacement) -> str:
        """A replacement with the possessive ending and the capital of the mention that it replaces."""
        record, syntax = self._document.records[index], self._syntax
        if self._document.all_mentions[index].level == "pronoun":
            is_possessive = grammar.is_possessive(syntax, record.root)
        else:
            is_possessive = syntax.xpos[record.last] == "POS"
        text = replacement.text
        if is_possessive:
            text = possessive(text, replacement.plural, self._apostrophe)
        if grammar.needs_capital(syntax, record.first):
            text = capitalised(text)
        return text


def _is_third_singular(pronoun: Pronoun) -> bool:
    return pronoun.person == Person.THIRD and pronoun.number == Number.SINGULAR


def _without_overlaps(edits: list[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.start):
        if not kept or kept[-1].end <= edit.start:
            kept.append(edit)
    return kept
