"""Questions from unlabelled text: a name's repeat becomes a pronoun, so that the answer is known."""

import re
from collections import Counter

from antecede import Resolver
from antecede.analysis.lexicon import Gender, Level
from antecede.analysis.mentions import Role
from antecede.analysis.supplied import Supplied
from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText
from antecede.parallel import ordered_map

FORMS = {Role.SUBJECT: ("he", "she"), Role.OBJECT: ("him", "her"), Role.POSSESSOR: ("his", "her")}


def questions(texts):
    resolver = Resolver()
    made = ordered_map(lambda text: question(text, resolver.analyse(text, Supplied())), candidates(texts), 2)
    return filter(None, made)


def candidates(texts):
    """Pairs of sentences in which a capitalised word recurs."""
    for paragraph in (line for text in texts for line in text.split("\n")):
        sentences = re.split(r"(?<=[a-z]{2}[.?!]) (?=[A-Z])", paragraph)
        for first in range(0, len(sentences), 2):
            text = " ".join(sentences[first : first + 2])
            names = Counter(re.findall(r"\b(?!The\b)[A-Z][a-z]{2,}\b", text))
            if len(text) < 400 and len(names) > 2 and max(names.values()) > 1:
                yield text


def question(text, analysis):
    mentions, surnames = analysis.mentions, analysis.spelling.last_name
    people = [
        index
        for index, found in enumerate(mentions.found)
        if found.type == "person" and mentions.level[index] == Level.NAME and surnames[index] >= 0
    ]
    for place, repeat in enumerate(people):
        found, (start, end) = mentions.found[repeat], mentions.spans[repeat]
        before = [other for other in people[:place] if mentions.spans[other][1] < start]
        right = [other for other in before if surnames[other] == surnames[repeat]]
        feminine = found.likely_gender == Gender.FEMININE
        wrong = [
            o for o in before if o not in right and (mentions.found[o].likely_gender == Gender.FEMININE) == feminine
        ]
        if right and wrong and mentions.role[repeat] in FORMS and found.last - found.first < 2:
            form = FORMS[mentions.role[repeat]][feminine]
            form = form.capitalize() if analysis.syntax.opens_sentence[found.first] else form
            groups = [[(start, start + len(form)), mentions.spans[right[0]]], [mentions.spans[wrong[-1]]]]
            entities = [
                AnnotatedEntity(str(id), [AnnotatedMention((span,), type="person") for span in spans])
                for id, spans in enumerate(groups)
            ]
            return AnnotatedText("cloze", text[:start] + form + text[end:].removeprefix("'s"), entities, complete=False)
    return None
