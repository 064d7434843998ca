"""The edits that put a replacement in a mention's place, and keep the grammar. Mentions are given by their index."""

from collections.abc import Callable

from antecede.english.categories import Number, Person
from antecede.english.inflection import capitalised, plural_verb, third_singular
from antecede.english.pronouns import PRONOUNS
from antecede.resolved.text import ResolvedText
from antecede.rewriting import grammar
from antecede.rewriting.edits import Edit
from antecede.rewriting.replacements import Replacement


def make_edits(document: ResolvedText, index: int, replacement: Replacement, apostrophe: str) -> list[Edit]:
    """The edit of a mention, then those of the verbs that change with it."""
    record, mention, syntax = document.records[index], document.all_mentions[index], document.syntax
    text, confidence = _inflected(document, index, replacement, apostrophe), round(replacement.confidence, 4)
    if text.endswith(".") and document.text[mention.end : mention.end + 1] == ".":
        text = text.removesuffix(".")  # "Halvex Inc." shares its full stop with the sentence
    edits = [Edit(mention.start, mention.end, text, confidence, mention, replacement.sources)]
    agree = _agreement(document, index, replacement)
    if mention.level == "pronoun" and (verb := grammar.contraction_after(syntax, record.root)):
        if agree and verb in ("are", "am", "have", "is", "has"):
            verb = agree(verb)
        start, end = syntax.words.span(record.root + 1, record.root + 1)
        if start == mention.end:
            edits = [Edit(mention.start, end, f"{text} {verb}", confidence, mention, replacement.sources)]
        else:  # markup lies between them, as in "<b>He</b>'s"
            edits.append(Edit(start, end, f" {verb}", confidence, mention))
    if agree:
        edited = range(mention.start, edits[-1].end)
        for word in grammar.agreeing_verbs(syntax, record.root, singular=agree is plural_verb):
            start, end = syntax.words.span(word, word)
            if start not in edited:
                edits.append(Edit(start, end, agree(syntax.words.forms[word]), confidence, mention))
    return edits


def _agreement(document: ResolvedText, index: int, replacement: Replacement) -> Callable[[str], str] | None:
    """How the mention's verbs have to change, if they do."""
    mention = document.all_mentions[index]
    pronoun = PRONOUNS.get(mention.text.lower()) if mention.level == "pronoun" else None
    if pronoun:
        is_third_singular = pronoun.person == Person.THIRD and pronoun.number == Number.SINGULAR
    else:
        is_third_singular = mention.number != "plural"
    if not is_third_singular:
        return None if replacement.plural else third_singular
    # A name that the writer treats as one thing stays one, whatever its form: "the United States is".
    is_several = replacement.plural and (not replacement.is_name or len(replacement.sources) > 1)
    return plural_verb if is_several else None


def _inflected(document: ResolvedText, index: int, replacement: Replacement, apostrophe: str) -> str:
    """A replacement with the possessive ending and the capital of the mention that it replaces."""
    record, syntax = document.records[index], document.syntax
    if document.all_mentions[index].level == "pronoun":
        is_possessive = grammar.is_possessive(syntax, record.root)
    else:
        is_possessive = syntax.xpos[record.last] == "POS"
    text = replacement.possessive(apostrophe) if is_possessive else replacement.text
    return capitalised(text) if grammar.needs_capital(syntax, record.first) else text
