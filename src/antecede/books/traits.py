"""What a character does, undergoes, owns and is, read from the parse around each mention."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from antecede.analysis.syntax import Syntax
from antecede.books.words import lemma_at
from antecede.english.word_lists import word_set
from antecede.resolved.parts import Entity
from antecede.resolved.text import ResolvedText

Role = Literal["does", "undergoes", "owns", "is"]
_Found = Iterator[tuple[Role, int]]  # with the word that says it

_SUBJECTS = ("nsubj", "nsubj:pass", "nsubj:outer", "csubj", "expl")
_NOUNS = ("NOUN", "PROPN", "PRON")
_LINKING_VERBS = word_set("become seem look appear remain feel grow turn get prove sound")
_NEGATIONS = word_set("not n't never no neither nor")
_RELATIVE_PRONOUNS = word_set("who whom that which")


class Trait(NamedTuple):
    """One thing that the text says of a character.

    Attributes:
        role: "does" for the subject of an active verb or the agent of a passive; "undergoes" for an object or the
            subject of a passive; "owns" for a possessor; "is" for an adjective or a noun that describes them.
        lemma: That of the verb, noun or adjective. A verb keeps its particle: "give up".
        is_negated: Whether "not" or "never" goes with it.
        word: The word's number in the table of words.
        start: The word's first character.
        end: One past its last character.
    """

    role: Role
    lemma: str
    is_negated: bool
    word: int
    start: int
    end: int


def find_traits(resolved: ResolvedText, entity: Entity) -> list[Trait]:
    """An entity's traits, in the order of the text."""
    syntax = resolved.syntax
    heads = (resolved.records[resolved.index_of(mention)].root for mention in entity.mentions)
    found = {(word, role) for head in heads for role, word in _around(syntax, head)}
    return [
        Trait(role, _lemma(syntax, word), _is_negated(syntax, word), word, *syntax.words.span(word, word))
        for word, role in sorted(found)
    ]


def _around(syntax: Syntax, head: int) -> _Found:
    yield from _as_dependent(syntax, head)
    for child in syntax.children[head]:
        relation, tag = syntax.relations[child], syntax.xpos[child]
        if (relation == "amod" and tag.startswith("JJ")) or (relation == "appos" and syntax.upos[child] == "NOUN"):
            yield from (("is", word) for word in _with_conjuncts(syntax, child))
        elif relation == "acl" and tag in ("VBG", "VBN") and syntax.child(child, "mark", *_SUBJECTS) is None:
            yield "does" if tag == "VBG" else "undergoes", child
        elif relation == "acl:relcl":
            for pronoun in syntax.children[child]:
                if syntax.words.lower[pronoun] in _RELATIVE_PRONOUNS:
                    yield from _as_dependent(syntax, pronoun)


def _as_dependent(syntax: Syntax, head: int) -> _Found:
    is_listed = syntax.relations[head] == "conj" and syntax.upos[syntax.parents[head]] in _NOUNS
    if is_listed and syntax.child(head, "cop", *_SUBJECTS) is None:
        head = syntax.parents[head]  # in "Ana and Bo ran", the parse makes Ana alone the subject
    relation, parent = syntax.relations[head], syntax.parents[head]
    if relation in ("nsubj", "nsubj:pass"):
        for predicate in _with_conjuncts(syntax, parent):
            yield from _of_subject(syntax, predicate, parent)
    elif relation == "nmod:poss" and syntax.upos[parent] == "NOUN":
        nouns = [word for word in _with_conjuncts(syntax, parent) if syntax.upos[word] == "NOUN"]
        yield from (("owns", word) for word in nouns if word == parent or not _is_determined(syntax, word))
    elif relation in ("obj", "iobj", "obl:agent") and syntax.upos[parent] == "VERB":
        yield "does" if relation == "obl:agent" else "undergoes", parent


def _of_subject(syntax: Syntax, predicate: int, first_predicate: int) -> _Found:
    if syntax.upos[predicate] == "VERB":
        complement = syntax.child(predicate, "xcomp")
        is_linking = lemma_at(syntax, predicate) in _LINKING_VERBS
        if is_linking and complement is not None and _describes(syntax, complement):
            yield from (("is", word) for word in _with_conjuncts(syntax, complement) if _describes(syntax, word))
        else:
            yield "undergoes" if _is_passive(syntax, predicate, first_predicate) else "does", predicate
    elif _describes(syntax, predicate) and any(
        syntax.child(word, "cop") is not None for word in (predicate, first_predicate)
    ):
        yield "is", predicate


def _is_passive(syntax: Syntax, verb: int, first_predicate: int) -> bool:
    """In "she was caught and tried", the second verb shares the first one's auxiliary."""
    if syntax.child(verb, "aux:pass", "nsubj:pass") is not None:
        return True
    is_bare_participle = syntax.xpos[verb] == "VBN" and syntax.child(verb, "aux", "obj") is None
    return is_bare_participle and syntax.child(first_predicate, "aux:pass", "cop") is not None


def _describes(syntax: Syntax, word: int) -> bool:
    """One who is "in town" is no town."""
    return syntax.upos[word] in ("ADJ", "NOUN") and syntax.child(word, "case") is None


def _is_determined(syntax: Syntax, noun: int) -> bool:
    return syntax.child(noun, "det", "nmod:poss") is not None


def _with_conjuncts(syntax: Syntax, word: int) -> list[int]:
    """A word, and those joined to it up to the first that has a subject of its own."""
    words = [word]
    for child in syntax.children[word]:
        if syntax.relations[child] == "conj":
            if syntax.child(child, *_SUBJECTS) is not None:
                break
            words.append(child)
    return words


def _lemma(syntax: Syntax, word: int) -> str:
    particle = syntax.child(word, "compound:prt")
    return lemma_at(syntax, word) if particle is None else f"{lemma_at(syntax, word)} {syntax.words.lower[particle]}"


def _is_negated(syntax: Syntax, word: int) -> bool:
    return any(
        syntax.words.lower[child] in _NEGATIONS and syntax.relations[child] != "discourse"
        for child in syntax.children[word]
    )
