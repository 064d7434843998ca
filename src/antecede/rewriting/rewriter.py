"""Choosing which mentions to replace. Mentions are given by their index."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass

from antecede.errors import InputError
from antecede.resolved.text import ResolvedText
from antecede.rewriting.edits import Edit, Rewritten
from antecede.rewriting.inflecting import make_edits
from antecede.rewriting.misreadings import misreading
from antecede.rewriting.phrasing import content_words
from antecede.rewriting.reasons import Skipped, SkipReason
from antecede.rewriting.replaceable import is_replaceable_nominal, is_wanted_pronoun, reason_to_stay
from antecede.rewriting.replacements import Replacement, Replacements
from antecede.rewriting.voices import QuotedSpeech


@dataclass(frozen=True)
class RewriteOptions:
    """The options of `Document.rewrite`, which describes them."""

    threshold: float | None = None
    nominals: bool = False
    first_and_second_person: bool = False
    once_per_sentence: bool = False
    keep_quotations: bool = False

    def __post_init__(self) -> None:
        if self.threshold is not None and not 0 <= self.threshold <= 1:
            raise InputError(f"the threshold is a probability, from 0 to 1, not {self.threshold}")


class Rewriter:
    """Rewrites any parts of one text."""

    def __init__(self, document: ResolvedText, options: RewriteOptions) -> None:
        self._document, self._syntax, self._options = document, document.syntax, options
        self._threshold = document.setup.rewrite_threshold if options.threshold is None else options.threshold
        self._apostrophe = "’" if document.text.count("’") > document.text.count("'") else "'"
        self._quoted = QuotedSpeech(document)
        self.replacements = Replacements(document, self._apostrophe, names_speakers=options.first_and_second_person)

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
        spelled_out = self._spelled_out(indexes) if self._options.once_per_sentence else {}
        edits: list[Edit] = []
        skipped: list[Skipped] = []
        replaced_up_to = start
        for index in indexes:
            mention = mentions[index]
            wants_name = stand_alone and mention.entity_id not in named
            if mention.start < replaced_up_to or not self._is_wanted(index, wants_name=wants_name):
                continue
            replacement = self.replacements.of(index)
            reason = self._reason_to_skip(index, replacement, spelled_out)
            if replacement and not reason:
                own_edits = make_edits(self._document, index, replacement, self._apostrophe)
                if all(start <= edit.start and edit.end <= end for edit in own_edits):
                    edits += own_edits
                    replaced_up_to = own_edits[0].end
                    named.add(mention.entity_id)
                    if self._options.once_per_sentence:
                        spelled_out[self._entity_in_sentence(index)] = True
                    continue
            if mention.level == "pronoun":
                guess = (replacement.text, round(replacement.confidence, 4)) if replacement else (None, None)
                skipped.append(Skipped(mention.start, mention.end, mention.text, reason or SkipReason.OUTSIDE, *guess))
        skipped = sorted([*skipped, *self._unmarked_pronouns(start, end, indexes)], key=lambda each: each.start)
        return Rewritten.apply(self._document.text, _without_overlaps(edits), start, end, skipped)

    def _is_wanted(self, index: int, *, wants_name: bool) -> bool:
        record, level = self._document.records[index], self._document.all_mentions[index].level
        if level == "pronoun":
            return record.first == record.last and self._is_wanted_pronoun(record.root)
        wants_name = wants_name or self._options.nominals
        return level == "nominal" and wants_name and is_replaceable_nominal(self._document, index)

    def _is_wanted_pronoun(self, word: int) -> bool:
        any_person = self._options.first_and_second_person
        return is_wanted_pronoun(self._syntax.words.lower[word], first_and_second_person=any_person)

    def _reason_to_skip(
        self, index: int, replacement: Replacement | None, spelled_out: dict[tuple[int, int], bool]
    ) -> SkipReason | None:
        document = self._document
        mention, root = document.all_mentions[index], document.records[index].root
        if mention.level == "pronoun" and (reason := reason_to_stay(self._syntax, root)):
            return reason
        if replacement is None or (mention.level != "pronoun" and not self._says_more(index, replacement)):
            return SkipReason.NO_NAME
        if self._options.keep_quotations and self._quoted.holds(root):
            return SkipReason.QUOTED
        if replacement.confidence < self._threshold:
            return SkipReason.UNSURE
        has_name = spelled_out.get(self._entity_in_sentence(index))
        if has_name or (has_name is not None and mention.level == "pronoun" and not replacement.is_name):
            return SkipReason.ALREADY_NAMED
        return misreading(document, index, replacement)

    def _says_more(self, index: int, replacement: Replacement) -> bool:
        """Whether a description gains: from a name, or from a fuller description that keeps its modifiers."""
        if replacement.is_name or index in self.replacements.given:
            return True
        if not self._options.nominals:
            return False
        mention = self._document.all_mentions[index]
        own, fuller = content_words(mention.text), content_words(replacement.text)
        if own <= fuller:
            return own < fuller
        return len(own) == 1 and (len(fuller) > 1 or not mention.text.lower().startswith("the "))

    def _spelled_out(self, indexes: range) -> dict[tuple[int, int], bool]:
        """For each entity that a sentence names or describes, whether it names it."""
        found: dict[tuple[int, int], bool] = {}
        for index in indexes:
            if (level := self._document.all_mentions[index].level) != "pronoun":
                key = self._entity_in_sentence(index)
                found[key] = found.get(key, False) or level == "name"
        return found

    def _entity_in_sentence(self, index: int) -> tuple[int, int]:
        document = self._document
        return document.all_mentions[index].entity_id, self._syntax.sentence_of[document.records[index].root]

    def _unmarked_pronouns(self, start: int, end: int, indexes: range) -> Iterator[Skipped]:
        """The pronouns that are no mention by themselves, as in "it rains" and "them all"."""
        words, records = self._syntax.words, self._document.records
        marked = {records[index].root for index in indexes if records[index].first == records[index].last}
        for word in range(bisect_left(words.starts, start), bisect_left(words.starts, end)):
            if self._syntax.upos[word] == "PRON" and word not in marked and self._is_wanted_pronoun(word):
                span = words.span(word, word)
                reason = reason_to_stay(self._syntax, word) or SkipReason.NO_REFERENT
                yield Skipped(*span, self._document.text[slice(*span)], reason)


def _without_overlaps(edits: list[Edit]) -> list[Edit]:
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: edit.start):
        if not kept or kept[-1].end <= edit.start:
            kept.append(edit)
    return kept
