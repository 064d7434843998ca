"""Telling questions from statements, and what a question asks for from what it is about."""

from antecede.analysis.syntax import Syntax
from antecede.english.word_lists import word_set
from antecede.resolved.text import ResolvedText

_QUESTION_WORDS = word_set("what which who whose whom how why when where")


def is_in_question(syntax: Syntax, word: int) -> bool:
    """Whether a word's sentence is a question or a request, such as "Tell me about it"."""
    sentence = syntax.sentences[syntax.sentence_of[word]]
    forms = syntax.words.lower
    # A speaker's label may have been read as part of the sentence.
    first = next((each + 1 for each in sentence[:-1][:4] if forms[each] == ":"), sentence[0])
    return "?" in forms[sentence[-1]] or forms[first] in _QUESTION_WORDS or syntax.xpos[first] == "VB"


def is_interrogative(document: ResolvedText, index: int) -> bool:
    """Whether the mention at an index begins with a question word, as "which model" does."""
    return document.syntax.words.lower[document.records[index].first] in _QUESTION_WORDS


def is_asked_for(document: ResolvedText, index: int) -> bool:
    """Whether a mention stands for the answer, as "the risks" does in "What are the risks?".

    In "What is a heat pump?" and "Who was Marie Curie?" the mention is the topic instead.
    """
    syntax, record = document.syntax, document.records[index]
    root, lower = record.root, syntax.words.lower
    if is_interrogative(document, index):
        return True
    if document.all_mentions[index].level != "nominal":
        return False
    if syntax.child(root, "cop") is not None:
        other_side = syntax.child(root, "nsubj")
    else:
        other_side = syntax.parents[root] if syntax.relations[root] == "nsubj" else None
    if other_side is None or lower[other_side] not in _QUESTION_WORDS:
        return False
    has_complement = syntax.child(root, "nmod", "nmod:poss", "acl", "acl:relcl") is not None
    return has_complement or lower[record.first] in ("the", "some", "other")
