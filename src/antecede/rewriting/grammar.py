"""What a pronoun's sentence asks of the name in its place: possessives, capitals, contractions and agreement."""

from collections.abc import Iterator

from antecede.analysis.syntax import Syntax
from antecede.english.determiners import DEMONSTRATIVES
from antecede.english.inflection import CONTRACTIONS
from antecede.english.pronouns import EITHER_GENDER, POSSESSIVES
from antecede.english.words import ATTACHED

_ADVERB_TAGS = ("ADV", "PART")
_POINTING_SUBJECTS = DEMONSTRATIVES | {"what", "who", "which", "here"}
_VERB_REACH = 4  # words after an auxiliary among which its verb is sought


def is_possessive(syntax: Syntax, word: int) -> bool:
    """Whether a pronoun owns something. Only "her" needs its sentence to tell."""
    lower = syntax.words.lower
    if lower[word] != "her":
        return lower[word] in POSSESSIVES
    ends_phrase = word + 1 == len(lower) or lower[word + 1] in (".", ",", ";", "!", "?", "the", "a", "an")
    return not ends_phrase and (syntax.xpos[word] == "PRP$" or syntax.relations[word] == "nmod:poss")


def is_predicate(syntax: Syntax, head: int) -> bool:
    """Whether a noun only describes its subject. In "What is gout?" and "This is a valve" it is the topic."""
    if syntax.child(head, "cop") is None or syntax.child(head, "case") is not None:
        return False
    subject = syntax.child(head, "nsubj")
    return subject is None or syntax.words.lower[subject] not in _POINTING_SUBJECTS


def needs_capital(syntax: Syntax, word: int) -> bool:
    """Whether what replaces a word begins with a capital: if the word does, but "I" always has one."""
    forms = syntax.words.forms
    if forms[word] != "I":
        return forms[word][0].isupper()
    if syntax.opens_sentence[word] or forms[word - 1] == ":":
        return True
    return forms[word - 1] in "\"'(:" and not syntax.words.gaps[word]


def contraction_after(syntax: Syntax, word: int) -> str | None:
    """The full form of a verb that leans on this word, as "is" does in "he's"."""
    words, clitic = syntax.words, word + 1
    if clitic == len(words) or words.gaps[clitic] != ATTACHED:
        return None
    form = words.lower[clitic]
    if form not in ("'s", "'d"):
        return CONTRACTIONS.get(form)
    following = range(clitic + 1, min(len(words), clitic + 1 + _VERB_REACH))
    verb = next((each for each in following if syntax.upos[each] not in _ADVERB_TAGS), clitic)
    is_participle = syntax.xpos[verb] in ("VBN", "VBD")
    if form == "'d":
        return "had" if is_participle or _word_after(syntax, clitic) == "better" else "would"
    if words.lower[verb] in ("been", "got", "had"):
        return "has"
    has_clause = syntax.child(verb, "ccomp") is not None and syntax.relations[clitic] not in ("aux:pass", "cop")
    is_active = has_clause or syntax.child(verb, "obj") is not None or syntax.relations[clitic] == "aux"
    return "has" if is_participle and is_active else "is"


def agreeing_verbs(syntax: Syntax, subject: int, *, singular: bool) -> Iterator[int]:
    """The verbs that would change with a subject's number. `singular` says that it now is third person singular."""
    if not syntax.relations[subject].startswith("nsubj"):
        return
    tag, forms = ("VBZ", ("was", "is")) if singular else ("VBP", ("were", "are", "am"))
    predicate = syntax.parents[subject]
    conjuncts = (
        child
        for child in syntax.children[predicate]
        if syntax.relations[child] == "conj" and syntax.child(child, "nsubj", "nsubj:pass", "expl") is None
    )
    for clause in (predicate, *conjuncts):
        auxiliary = syntax.child(clause, "aux", "aux:pass", "cop")
        verb = clause if auxiliary is None else auxiliary
        if syntax.xpos[verb] == tag or syntax.words.lower[verb] in forms:
            yield verb


def must_stay(syntax: Syntax, word: int) -> bool:
    """Where only a pronoun can stand: "isn't he?", "his or her", "she who waits", "them all"."""
    form, following = syntax.words.lower[word], _word_after(syntax, word)
    if _is_in_tag_question(syntax, word) or _stands_for_either_gender(syntax, word):
        return True
    if following in ("who", "whom", "whose") or syntax.relations[word] in ("vocative", "reparandum"):
        return True
    return form in ("they", "them", "we", "us", "you") and following in ("all", "both", "two", "guys")


def is_filler(syntax: Syntax, word: int) -> bool:
    """Whether a pronoun only holds a place, as in "it rains" and "it is clear that she left"."""
    if syntax.relations[word] == "expl":
        return True
    return syntax.words.lower[word] == "it" and syntax.child(syntax.parents[word], "csubj") is not None


def _is_in_tag_question(syntax: Syntax, word: int) -> bool:
    lower = syntax.words.lower
    before = [each for each in range(max(0, word - 3), word) if lower[each] not in ("n't", "not")]
    if len(before) < 2:
        return False
    pause, auxiliary = before[-2:]
    ends_there = _word_after(syntax, word) in ("?", ".", "not", ",", "!")
    return lower[pause] in (",", ";", "—") and syntax.upos[auxiliary] == "AUX" and ends_there


def _stands_for_either_gender(syntax: Syntax, word: int) -> bool:
    around = set(syntax.words.lower[max(0, word - 2) : word + 3])
    return ("or" in around or "/" in around) and any(pair <= around for pair in EITHER_GENDER)


def _word_after(syntax: Syntax, word: int) -> str | None:
    lower = syntax.words.lower
    return lower[word + 1] if word + 1 < len(lower) else None
