"""Speech tags, such as "said Ana", and the turns into which they cut a text's quotations."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from itertools import groupby

from antecede.analysis.mentions import Mentions
from antecede.analysis.quotations import Quote
from antecede.analysis.roles import Role
from antecede.english.categories import Level, Number, Person
from antecede.english.pronouns import RELATIVES
from antecede.english.verbs import SPEECH_VERBS
from antecede.english.word_lists import word_set

_TAG_REACH = 8  # words between a quotation and its speech verb
_INTRODUCTION_REACH = 32  # the same, before a comma, colon or dash that introduces the quotation
_MOST_STEPS = 4  # climbed in search of a subject: "Ana turned and began to whisper"
_LONGEST_SUBJECT = 6  # words before a verb that is no speech verb, but stands where one would
_SHARING_A_SUBJECT = ("conj", "advcl", "xcomp", "acl", "obj", "obl")  # "Ana took the chance of adding"
_INTRODUCERS = (",", ":", "—")
_BEFORE_VOCATIVE = word_set(""", " ' — ! oh o ah dear dearest""")
_OTHER_SPEECH_WORDS = word_set(
    "answer reply response rejoinder retort remark comment question exclamation words say add ask adding answering "
    "asking calling crying declaring exclaiming muttering murmuring observing remarking repeating replying shouting "
    "whispering announcing inquiring"
)
_AFTER_VOCATIVE = ",.!?;—:"


class Tie(IntEnum):
    """How a tag is tied to its quotation."""

    SAME_SENTENCE = 0  # "Come," said Ana.
    NEXT_WORDS = 1  # "Who?" Ana asked.
    INTRODUCTION = 2  # Ana said: "Come."
    EARLIER_WORDS = 3  # Ana laughed. "Come."


@dataclass
class QuotedTurn:
    """What one speaker says in quotation marks before another does. People are given as mentions."""

    stretches: list[tuple[int, int]]  # first and last words
    paragraph: range  # the words of the one in which it starts
    tag: int | None = None  # the subject of its speech verb
    tie: Tie | None = None
    hearer: int | None = None  # the object of that verb

    @property
    def first(self) -> int:
        """Its first word."""
        return self.stretches[0][0]

    @property
    def last(self) -> int:
        """Its last word."""
        return self.stretches[-1][1]


class TagReader:
    """Reads the words around quotations.

    Args:
        mentions: The text's.
        quotes: Quotations that do not overlap, in order.
        differ: Whether two mentions must be two people.
    """

    def __init__(self, mentions: Mentions, quotes: list[Quote], differ: Callable[[int, int], bool]) -> None:
        self._mentions, self._syntax, self._quotes, self._differ = mentions, mentions.syntax, quotes, differ
        self._quoted = {word for quote in quotes for word in range(quote.first, quote.last + 1)}

    def turns(self, surroundings: Callable[[Quote], range]) -> list[QuotedTurn]:
        """The turns in order. `surroundings` gives the words in which a quotation's tag may stand."""
        turns: list[QuotedTurn] = []
        for paragraph, group in groupby(self._quotes, key=surroundings):
            quotes = list(group)
            own = self._turns_of(quotes, paragraph)
            if quotes[0].continues and turns and self._continues(turns[-1], own[0]):
                turns[-1].stretches += own[0].stretches
                if turns[-1].tag is None:
                    turns[-1].tag, turns[-1].tie, turns[-1].hearer = own[0].tag, own[0].tie, own[0].hearer
                del own[0]
            turns += own
        return turns

    def _continues(self, turn: QuotedTurn, following: QuotedTurn) -> bool:
        """Printers forget closing marks, so speech that has its own tag goes on only if the two tags agree."""
        return following.tag is None or (turn.tag is not None and not self._differ(turn.tag, following.tag))

    def _turns_of(self, quotes: list[Quote], paragraph: range) -> list[QuotedTurn]:
        """A paragraph is one turn, unless its tags name different speakers, or one quotation answers another."""
        turns = [QuotedTurn([], paragraph)]
        for quote in quotes:
            tagged, turn = self._tagged(quote, paragraph), turns[-1]
            has_other_tag = tagged.tag is not None and turn.tag is not None and self._differ(tagged.tag, turn.tag)
            if has_other_tag or (turn.stretches and turn.last + 1 == quote.first):
                turns.append(tagged)
                continue
            turn.stretches += tagged.stretches
            if tagged.tie is not None and (turn.tie is None or tagged.tie < turn.tie):
                turn.tag, turn.tie, turn.hearer = tagged.tag, tagged.tie, tagged.hearer
        return turns

    def _tagged(self, quote: Quote, paragraph: range) -> QuotedTurn:
        """The quotation as a turn, with the subject and the object of a speech verb beside it."""
        forms = self._syntax.words.forms
        turn = QuotedTurn([(quote.first, quote.last)], paragraph)
        after = range(quote.last + 1, min(paragraph.stop, quote.last + 1 + _TAG_REACH))
        is_introduced = quote.first > 0 and forms[quote.first - 1] in _INTRODUCERS
        if after and is_introduced and self._syntax.upos[after[0]] == "CCONJ":
            after = range(0)  # Ana said, "Go," and Bo answered
        if after and (forms[quote.last - 1] != "." or not forms[after[0]][0].isupper()):
            goes_on = forms[quote.last - 1] == "," or forms[after[0]] == "," or forms[after[0]][0].islower()
            if self._read_tag(turn, after, takes_any_verb=goes_on):
                turn.tie = Tie.SAME_SENTENCE if goes_on else Tie.NEXT_WORDS
                return turn
        # What introduces a quotation may be a paragraph earlier.
        start = (
            max(0, quote.first - _INTRODUCTION_REACH)
            if is_introduced
            else max(paragraph.start, quote.first - _TAG_REACH)
        )
        if self._read_tag(turn, range(start, quote.first)[::-1], takes_any_verb=False):
            turn.tie = Tie.INTRODUCTION if is_introduced else Tie.EARLIER_WORDS
        return turn

    def _read_tag(self, turn: QuotedTurn, side: range, *, takes_any_verb: bool) -> bool:
        for verb in self._verbs(side, takes_any_verb):
            if (subject := self._subject(verb)) is not None:
                turn.tag, turn.hearer = subject, self._hearer(verb, subject)
                return True
        return False

    def _verbs(self, side: range, takes_any_verb: bool) -> Iterable[int]:
        """The speech verbs among the words, the nearest first. Then any verb in a tag's place: "Go," he spat."""
        words, others = self._syntax.words, []
        for word in side:
            if word in self._quoted or (words.forms[word] == "." and word != side[0]):
                break
            if words.lower[word] in SPEECH_VERBS or words.lower[word] in _OTHER_SPEECH_WORDS:
                yield word
            elif self._syntax.xpos[word] in ("VBD", "VBZ") and self._syntax.upos[word] == "VERB":
                others.append(word)
        if takes_any_verb and others and others[0] - side[0] <= _LONGEST_SUBJECT:
            subject = self._subject(others[0])
            if subject is not None and self._mentions.predicted[subject].type in ("person", "organization"):
                yield others[0]

    def _subject(self, verb: int) -> int | None:
        syntax = self._syntax
        inverted = verb - 1 in self._quoted  # "...," said Ana
        if (subject := self._own_subject(verb) if inverted else self._understood_subject(verb)) is not None:
            return subject
        if syntax.upos[verb] == "NOUN":
            return None
        nearby = range(verb + 1, verb + 6) if inverted else (verb - 1, verb - 2, verb + 1, verb + 2)
        people = (person for word in nearby if (person := self._person_at(word)) is not None)
        return next((person for person in people if self._mentions.role[person] != Role.POSSESSOR), None)

    def _own_subject(self, verb: int) -> int | None:
        """As in "Ana said", "Ana's reply", "Ana, who said" and "heard Ana say"."""
        syntax = self._syntax
        subject, relation, parent = (
            syntax.child(verb, "nsubj", "nmod:poss"),
            syntax.relations[verb],
            syntax.parents[verb],
        )
        if relation in ("acl:relcl", "acl") and (subject is None or syntax.words.lower[subject] in RELATIVES):
            return self._person_at(parent)
        if subject is None and relation == "xcomp" and (heard := syntax.child(parent, "obj")) is not None:
            return self._person_at(heard)
        return None if subject is None or subject in self._quoted else self._mentions.headed_by.get(subject)

    def _understood_subject(self, verb: int) -> int | None:
        for _ in range(_MOST_STEPS):
            subject = self._own_subject(verb)
            if (
                subject is not None
                or self._syntax.relations[verb] not in _SHARING_A_SUBJECT
                or self._syntax.child(verb, "nsubj")
            ):
                return subject
            verb = self._syntax.parents[verb]
        return None

    def _hearer(self, verb: int, speaker: int) -> int | None:
        syntax = self._syntax
        for child in syntax.children[verb]:
            is_addressed = syntax.relations[child] in ("obj", "iobj") or "to" in (
                syntax.words.lower[word] for word in syntax.children[child]
            )
            if is_addressed and self._person_at(child) not in (None, speaker):
                return self._person_at(child)
        return None

    def _person_at(self, head: int) -> int | None:
        mention = self._mentions.headed_by.get(head)
        is_person = mention is not None and self._mentions.predicted[mention].type == "person"
        return mention if is_person and head not in self._quoted else None


def is_vocative(mentions: Mentions, mention: int) -> bool:
    """Whether a mention in speech calls someone: by the parse, or as a name that punctuation sets off."""
    predicted, syntax = mentions.predicted[mention], mentions.syntax
    if predicted.type != "person" or mentions.person[mention] != Person.THIRD:
        return False
    if mentions.role[mention] == Role.VOCATIVE:
        return True
    if mentions.level[mention] != Level.NAME or mentions.number[mention] == Number.PLURAL:
        return False
    head, lower = mentions.heads[mention], syntax.words.lower
    after = lower[predicted.last + 1] if predicted.last + 1 < len(lower) else "."
    if lower[predicted.first - 1] not in _BEFORE_VOCATIVE or after[0] not in _AFTER_VOCATIVE:
        return False
    parent = mentions.headed_by.get(syntax.parents[head])
    renames_person = parent not in (None, mention) and mentions.person[parent] == Person.THIRD
    return (
        not renames_person and mentions.role[mention] != Role.SUBJECT and syntax.relations[head] not in ("conj", "root")
    )
