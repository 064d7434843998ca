"""The losses against a teacher's probabilities.

The teacher reads a passage as it was written. The student may read it with other names and genders, so what it learns
is not the teacher's stereotypes.
"""

from collections.abc import Iterator, Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from antecede.analysis.lexicon import Gender
from antecede.config import SCHEMES
from antecede.training.neural.augmentation.augmenter import Augmenter
from antecede.training.neural.augmentation.genders import OTHER_GENDER, swapped_features
from antecede.training.neural.linking import mention_scores, pair_scores, ranking_table, third_person_pronouns
from antecede.training.neural.passages import Passage
from antecede.training.neural.reader import Reader, owned_states, random_windows
from antecede.training.neural.teacher import LinkLesson, Teacher, WordLesson
from antecede.training.neural.weighing import Loss, binary_loss
from antecede.training.neural.word_heads import within_sentences

_OTHER_GENDERS = [OTHER_GENDER.get(gender, gender).value for gender in Gender]
_PRONOUN_WEIGHT = 2.5  # pronouns are where a student lags its teacher most


class Distillation:
    def __init__(self, student: Reader, teacher: Teacher, augmenter: Augmenter) -> None:
        self._student, self._teacher, self._augmenter = student, teacher, augmenter
        features = student.config.features
        swapped = [swapped_features(each) for each in features]
        self._other_features = [features.index(each) if each in features else own for own, each in enumerate(swapped)]

    def __call__(self, passages: Sequence[Passage], random: Random) -> Iterator[Loss]:
        windows = random_windows([self._student, self._teacher.reader], passages, random)
        lessons = self._teacher(passages, windows)
        varied, swaps = zip(*(self._augmenter.word_for_word(each.passage, random) for each in lessons), strict=True)
        for lesson, cut, states, swapped in zip(lessons, windows, self._student(varied, windows), swaps, strict=True):
            for words, each in zip(lesson.words, states, strict=True):
                yield from self._word_losses(words, each, swapped)
            for scheme, links in lesson.links.items():
                yield from self._link_losses(links, owned_states(cut, states), scheme, swapped)

    def _word_losses(self, lesson: WordLesson, states: Tensor, swapped: bool) -> Iterator[Loss]:
        heads = self._student.network.words
        opens, *tags = heads.tag_scores(states)
        if swapped:
            tags[-1] = tags[-1][:, self._other_features]
        yield "sentence", binary_loss(opens[1:, 0], lesson.opens[1:])
        yield from (("tag", _choice_loss(*each)) for each in zip(tags, lesson.tags, strict=True))
        yield "arc", _choice_loss(within_sentences(heads.arc_scores(states), lesson.opens > 0.5), lesson.arcs)
        yield "relation", _choice_loss(heads.relation_scores(states, lesson.arcs.argmax(1)), lesson.relations)
        for scheme, wanted in lesson.spans.items():
            yield "span", binary_loss(heads.span_scores(states, torch.tensor([SCHEMES.index(scheme)])), wanted)

    def _link_losses(self, lesson: LinkLesson, states: Tensor, scheme: str, swapped: bool) -> Iterator[Loss]:
        vectors, types, genders = mention_scores(self._student, states, lesson.spans, scheme)
        if self._student.config.typing_scheme(scheme) == scheme:
            yield "type", _choice_loss(types, lesson.types)
        yield "gender", _choice_loss(genders[:, _OTHER_GENDERS] if swapped else genders, lesson.genders)
        ranking, pairwise, single = pair_scores(self._student, vectors, lesson.pairs, scheme)
        losses = entity_losses(ranking_table(ranking, lesson.pairs), lesson.antecedents)
        is_anaphoric = torch.from_numpy(third_person_pronouns(lesson.pairs.mentions))
        yield "ranking", losses @ torch.where(is_anaphoric, _PRONOUN_WEIGHT, 1.0)
        yield "pairwise", binary_loss(pairwise, lesson.pairwise)
        yield "single", binary_loss(single, lesson.single)


def entity_losses(table: Tensor, wanted: Tensor) -> Tensor:
    """Cross-entropy over the teacher's entities. Which mention of an entity a model points at is only its habit."""
    new = len(wanted)
    entities: list[int] = []
    for mention, antecedent in enumerate(wanted.argmax(1).tolist()):
        entities.append(mention if antecedent == new else entities[antecedent])
    columns = torch.tensor([*entities, new])
    given, wanted = (torch.zeros_like(wanted).index_add(1, columns, each) for each in (table.softmax(1), wanted))
    return -(wanted * (given + 1e-12).log()).sum(1)


def _choice_loss(scores: Tensor, wanted: Tensor) -> Tensor:
    return functional.cross_entropy(scores, wanted, reduction="sum")
