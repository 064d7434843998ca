"""Putting the referents' phrases into a turn. Mentions are given by their index."""

from collections.abc import Mapping

from antecede.conversation.anaphors import Link
from antecede.conversation.reading import Reading
from antecede.conversation.state import Referent
from antecede.conversation.wording import definite, phrase_for
from antecede.rewriting.phrasing import content_words
from antecede.rewriting.replacements import Replacement, Replacements
from antecede.rewriting.rewriter import RewriteOptions, Rewriter

# A question finds nothing in a search while it has its pronoun, so a guess is worth more there than elsewhere.
QUESTION_THRESHOLD = 0.25
_DESCRIPTION_THRESHOLD = 0.5  # in a question, where "the drug" still says something


def rewrite_turn(reading: Reading, links: Mapping[int, Link], speaker: str, options: RewriteOptions) -> str:
    """The turn with the phrases of the referents that were ranked. The rewriter decides on its other mentions."""
    rewriter = Rewriter(reading.document, options)
    for index, link in links.items():
        if link.is_ranked:
            threshold = _default_threshold(reading, index) if options.threshold is None else options.threshold
            is_sure = link.probability >= threshold
            rewriter.replacements.given[index] = _replacement(reading, index, link, speaker) if is_sure else None
        elif link.referent.is_named and link.referent.type == "person":
            _put_namesake_right(rewriter.replacements, reading, index, link.referent)
    return rewriter.rewrite(reading.context.start, reading.context.end).text


def _put_namesake_right(replacements: Replacements, reading: Reading, index: int, referent: Referent) -> None:
    """The engine may have filled "Berg" out with the given name of a Berg whom an earlier turn had."""
    found = replacements.of(index) if reading.pronoun(index) else None
    if (
        found
        and found.is_name
        and referent.phrase
        and any(each.start < reading.context.start for each in found.sources)
    ):
        replacements.given[index] = found._replace(text=referent.phrase, sources=())


def _default_threshold(reading: Reading, index: int) -> float:
    if not reading.is_asked(index):
        return reading.document.setup.rewrite_threshold
    return QUESTION_THRESHOLD if reading.pronoun(index) else _DESCRIPTION_THRESHOLD


def _replacement(reading: Reading, index: int, link: Link, speaker: str) -> Replacement | None:
    """It has passed its own threshold, so it keeps the full confidence that passes the rewriter's."""
    referent, mention = link.referent, reading.document.all_mentions[index]
    phrase = phrase_for(referent, speaker)
    if phrase is None:
        return None
    if mention.level != "pronoun":
        words, own_words = content_words(phrase), content_words(mention.text)
        # "The times" is no better than "the arrests", but "asthma" is better than "the disease".
        is_vaguer = len(words) == 1 and referent.is_plural and not referent.is_named
        if words <= own_words or is_vaguer:
            return None
        phrase = definite(phrase, referent)
    return Replacement(phrase, referent.is_plural, sources=(), is_name=referent.is_named)
