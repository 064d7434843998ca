"""Training the mention tracker: sample pairs, keep the features seen often enough, fit, and tune Greedy-Chain."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from antecede.arrays import Bools, Ints
from antecede.chaining.chains import Chains
from antecede.engines.tracker.greedy_chain import ENTITIES_A_KEY, GreedyChain
from antecede.engines.tracker.maximum_entropy import MaxentScorer, Weights
from antecede.engines.tracker.stored import MaxentModel
from antecede.engines.tracker.templates import EXTENDED, Templates
from antecede.english.categories import Level
from antecede.errors import InputError
from antecede.evaluation.labelled import UNLABELLED, LabelledText
from antecede.evidence import Pairs
from antecede.training.tracker.regression import find_features, fit_features
from antecede.training.tracker.thresholds import papers_objective, tune_chainer
from antecede.training.tuning import DevSet

_NULL_REGULARISATION = 0.03
_SWITCHES = ("look_right", "second_pass", "compare_latest")


@dataclass(frozen=True)
class MaxentOptions:
    """How the mention tracker is trained. The defaults make the shipped extended FM.

    Attributes:
        templates: The pairs of columns whose values are the features.
        chainer: Gives the window, and has its thresholds tuned.
        regularisation: The weight of each example against the L2 penalty.
        lexical_scale: The prior's width for a feature of words or hypernyms, against 1 for any other.
        sampling: Draw from all pairs in the chainer's window, or from those that the chainer would compare.
        most_pairs: About how many pairs are drawn.
        most_features: How many of the weightiest features are kept; None keeps all.
        as_in_the_paper: Keep each step of the chainer whatever dev prefers, obey no constraint, and tune for the
            paper's measure in place of CoNLL F1.
    """

    templates: Templates = EXTENDED
    chainer: GreedyChain = GreedyChain(window=24, look_right=False, compare_latest=True)  # noqa: RUF009  (it is frozen)
    regularisation: float = 0.02
    lexical_scale: float = 0.5
    sampling: Literal["window", "chainer"] = "window"
    most_pairs: int = 120_000
    most_features: int | None = 12_000
    as_in_the_paper: bool = False


def paper_options(templates: Templates) -> MaxentOptions:
    """The options that make one of the paper's own models, such as `MODELS["FM"]`."""
    return MaxentOptions(
        templates, GreedyChain(), sampling="chainer", most_pairs=200_000, most_features=None, as_in_the_paper=True
    )


def train_maxent(texts: Sequence[LabelledText], dev: DevSet, options: MaxentOptions) -> MaxentModel:
    """Fit the mention tracker's weights, and tune its chainer.

    Args:
        texts: The training documents.
        dev: Chooses the thresholds.
        options: The features and the sampling.
    """
    weights, null_weights = fit_weights(texts, options)
    scorer = MaxentScorer(weights, null_weights)
    if options.as_in_the_paper:
        chainer = tune_chainer(options.chainer, scorer, dev, objective=papers_objective, constraints=())
    else:
        chainer = tune_chainer(options.chainer, scorer, dev, switches=_SWITCHES)
    return MaxentModel(
        chainer=chainer, weights=weights, null_weights=null_weights, obeys_constraints=not options.as_in_the_paper
    )


def fit_weights(texts: Sequence[LabelledText], options: MaxentOptions) -> tuple[Weights, Weights]:
    """The weights that score a pair of mentions, and those that score a mention against NULL.

    Args:
        texts: The training documents.
        options: The features and the sampling.

    Raises:
        InputError: The pairs are all linked, or none is.
    """
    texts = [text for text in texts if len(text.entities)]
    blocks = [_training_pairs(text, options) for text in texts]
    share = options.most_pairs / max(1, sum(map(len, blocks)))
    random = np.random.default_rng(0)
    blocks = [pairs.subset(random.random(len(pairs)) < share) for pairs in blocks]
    linked = [pairs.same(text.entities) for pairs, text in zip(blocks, texts, strict=True)]
    if not 0 < sum(map(np.sum, linked)) < sum(map(len, blocks)):
        raise InputError("the training documents need both linked and unlinked mentions")
    alone = [_each_with_itself(text) for text in texts]
    single = [_is_single(text.entities) for text in texts]
    weights = fit_features(
        list(find_features(blocks, options.templates.pairs, by_mentions=True)),
        np.concatenate(linked),
        options.regularisation,
        lexical_scale=options.lexical_scale,
        most=options.most_features,
    )
    null_features = list(find_features(alone, options.templates.null, by_mentions=False))
    return weights, fit_features(
        null_features, np.concatenate(single), _NULL_REGULARISATION, lexical_scale=options.lexical_scale
    )


def _each_with_itself(text: LabelledText) -> Pairs:
    mentions = np.arange(len(text.entities))
    return Pairs(text.analysis, mentions, mentions)


def _is_single(entities: Ints) -> Bools:
    """Whether each mention has no other of its entity."""
    numbers = entities - UNLABELLED  # from 0, as counting needs
    is_single: Bools = (np.bincount(numbers)[numbers] == 1) | (entities == UNLABELLED)
    return is_single


def _training_pairs(text: LabelledText, options: MaxentOptions) -> Pairs:
    """Those of the first pass, and the distant ones that the second pass asks about."""
    chains, chainer = Chains(text.analysis), options.chainer
    latest: dict[int, int] = {}
    with_key: dict[str, list[int]] = defaultdict(list)  # the names and nominals so far
    pairs: list[tuple[int, int]] = []
    for mention, level in enumerate(text.analysis.mentions.level.tolist()):
        window = range(max(0, mention - chainer.window), mention)
        others = set(window) if options.sampling == "window" else _compared(chains, chainer)
        for key in chains.index.keys[mention] if level != Level.PRONOUN else ():
            others.update(other for other in with_key[key][-ENTITIES_A_KEY:] if other < window.start)
            with_key[key].append(mention)
        pairs += [(mention, other) for other in sorted(others)]
        chains.add(text.gold_link(mention, latest))
    return text.pairs(pairs)


def _compared(chains: Chains, chainer: GreedyChain) -> set[int]:
    """The mentions that stand for the entities in the next mention's window."""
    entities = set(chains.entity_of[-chainer.window :])
    compared = {mention for entity in entities for mention in chains.canonical(entity)}
    if chainer.compare_latest:
        compared.update(chains.members[entity][-1] for entity in entities)
    return compared
