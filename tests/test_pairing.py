"""Any scorer with any chainer, by the engine's name."""

import pickle

import numpy as np
import pytest
from helpers import TableScorer, chains_of, labelled, resolver_for

import antecede
from antecede.engines.engine import Pairing
from antecede.engines.names import CHAINERS, ENGINES
from antecede.engines.pairing import CHAINER_OF, RescaledScorer
from antecede.evidence import NULL, Pairs

TEXT = "Maria Lopez met Tom Baker in Paris. Later, Maria Lopez thanked Tom Baker."


@pytest.mark.parametrize("chainer", CHAINERS)
@pytest.mark.parametrize("model", ENGINES)
def test_every_pairing_links_repeated_names_and_says_why(model, chainer):
    resolver = resolver_for(f"{model}+{chainer}")
    assert type(resolver.engine.chainer) is type(CHAINER_OF[chainer])
    document = resolver(TEXT)
    assert chains_of(document) == [["Maria Lopez"] * 2, ["Tom Baker"] * 2]
    assert "Tom Baker" in str(document.explain(document.mentions[-1]))


def test_a_pairing_survives_pickling():
    assert pickle.loads(pickle.dumps(resolver_for("rules+partition"))).engine.name == "rules+partition"


@pytest.mark.parametrize(
    ("name", "message"), [("maxent+", "unknown chainer"), ("maxent+best", "partition"), ("maxent-xm", "maxent-fm")]
)
def test_an_unknown_name_lists_the_choices(name, message):
    with pytest.raises(antecede.InputError, match=message):
        antecede.Resolver(name)


def test_rescaling_leaves_the_score_against_null():
    analysis = labelled("[Ana]1 met [Bo]2 and [Cy]3.").analysis
    scorer = RescaledScorer(TableScorer({(1, 0): 2, (2, 0): -3, (2, NULL): -3}), Pairing(scale=2, shift=1, floor=-1))
    assert scorer.score(Pairs(analysis, np.array([1, 2, 2]), np.array([0, 0, NULL]))).tolist() == [5, -1, -3]
