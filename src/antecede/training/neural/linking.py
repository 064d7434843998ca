"""Running the mention and pair heads over a passage, as gold training, a teacher and its student all do."""

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from antecede.analysis.mentions import Found, Mentions
from antecede.analysis.result import Analysis
from antecede.arrays import Bools
from antecede.chaining.candidates import WINDOW, lookup_keys, recent_pairs
from antecede.config import SCHEMES
from antecede.evidence import Pairs
from antecede.training.neural.reader import Reader
from antecede.training.neural.word_heads import IMPOSSIBLE

CANDIDATE_SPAN = 0.15  # the probability from which a predicted span is offered to the pair head
_DROPOUT = 0.15


def mention_scores(reader: Reader, states: Tensor, spans: Tensor, scheme: str) -> tuple[Tensor, Tensor, Tensor]:
    """Each span's vector, and its scores for the scheme's types and for genders."""
    vectors, types, genders = reader.network.mentions(states, spans)
    config = reader.config
    return vectors, types[:, SCHEMES.index(config.typing_scheme(scheme)), : len(config.types_of(scheme))], genders


def likeliest_mentions(spans: Tensor, types: Tensor, genders: Tensor, type_names: list[str]) -> list[Found]:
    guesses = zip(spans.tolist(), types.argmax(1).tolist(), genders.argmax(1).tolist(), strict=True)
    return [Found(first, last, type_names[kind], gender) for (first, last), kind, gender in guesses]


def pair_scores(reader: Reader, vectors: Tensor, pairs: Pairs, scheme: str) -> tuple[Tensor, Tensor, Tensor]:
    """Each pair's ranking score and log-odds, and each mention's log-odds of being a singleton."""
    rows, columns = torch.from_numpy(pairs.anaphors), torch.from_numpy(pairs.antecedents)
    evidence = torch.from_numpy(np.stack([pairs[name] for name in reader.config.evidence], dtype=np.int32))
    vectors = functional.dropout(vectors, _DROPOUT, reader.network.training)
    number = torch.tensor([SCHEMES.index(scheme)])
    scores, single = reader.network.pairs(vectors, vectors, rows, columns, evidence, number)
    return scores[:, 0], scores[:, 1], single


def ranking_table(scores: Tensor, pairs: Pairs) -> Tensor:
    """(mentions, mentions + 1): each anaphor's score for each antecedent, and last for "new"."""
    count = len(pairs.mentions)
    places = torch.from_numpy(pairs.anaphors), torch.from_numpy(pairs.antecedents)
    table = torch.full((count, count + 1), IMPOSSIBLE).index_put(places, scores)
    table[:, count] = 0
    return table


def third_person_pronouns(mentions: Mentions) -> Bools:
    return np.array([pronoun is not None and pronoun.person == 3 for pronoun in mentions.pronouns])


def all_pairs(analysis: Analysis) -> Pairs:
    """The recent mentions, and the earlier ones that inference would look up."""
    count = len(analysis.mentions)
    anaphors, antecedents = recent_pairs(np.arange(count), WINDOW)
    earlier: dict[str, list[int]] = {}
    distant: set[tuple[int, int]] = set()
    for mention in range(count):
        for key in lookup_keys(analysis, mention):
            others = earlier.setdefault(key, [])
            distant.update((mention, other) for other in others if other < mention - WINDOW)
            others.append(mention)
    extra = np.array(sorted(distant), np.int64).reshape(-1, 2)
    return Pairs(analysis, np.concatenate([anaphors, extra[:, 0]]), np.concatenate([antecedents, extra[:, 1]]))
