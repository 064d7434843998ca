import numpy as np
import pytest
from helpers import TableScorer, labelled, pair, partition
from hypothesis import given
from hypothesis import strategies as st

from antecede.engines.cocktail.partition import HillClimbing, best_partition
from antecede.engines.cocktail.rules import Rule, RuleMatcher
from antecede.engines.cocktail.seeds import PAPER_SEEDS, REFINING_COLUMNS
from antecede.engines.cocktail.selection import omits_singletons
from antecede.engines.cocktail.stored import CocktailModel, RuleSet
from antecede.engines.cocktail.wordnet_paths import RELATIONS, Path, path_finder, strength
from antecede.english.wordnet import INDEX, wordnet
from antecede.errors import ModelError
from antecede.evidence.salience import surface_distance
from antecede.training.cocktail.autotag import new_links
from antecede.training.cocktail.bootstrapping import BootstrapOptions, Bootstrapper
from antecede.training.cocktail.fitting import semantic_rules
from antecede.training.cocktail.judging import weigh
from antecede.training.cocktail.key_mentions import without_singletons
from antecede.training.cocktail.mining import mine_rules
from antecede.training.cocktail.noun_chains import NounChains
from antecede.training.cocktail.noun_pairs import LabelledPairs
from antecede.training.cocktail.splitting import Splitter, satisfying

NO_RULES = CocktailModel(rules=[], obeys_constraints=False)


def senses(word):
    return wordnet().entry(word).senses


def test_autotag_adds_every_implied_link_except_an_appositives():
    assert len(list(new_links(range(6), np.zeros(6, bool)))) == 5 * 4 // 2
    assert list(new_links(range(4), np.array([0, 0, 0, 1], bool))) == [(2, 0)]


@pytest.mark.parametrize(
    ("word", "expression"),
    [
        ("client", "M|F|N"),
        ("leader", "M|F|N"),
        ("lawyer", "M|F"),
        ("patron", "M|F"),
        ("antique", "M|N"),
        ("maiden", "F|N"),
        ("nanny", "F|N"),
        ("housefather", "M"),
        ("nobleman", "M"),
        ("daughter", "F"),
        ("sheika", "F"),
        ("table", "N"),
    ],
)
def test_gender_as_in_table_2(word, expression):
    assert wordnet().gender(senses(word)).name == expression


def test_the_index_is_small_and_licensed():
    assert sum(file.stat().st_size for file in INDEX.iterdir()) <= 10_000_000
    assert "Princeton" in (INDEX / "LICENSE").read_text()


@pytest.mark.parametrize(
    ("one", "other", "pattern", "published"),
    [
        ("helicopter", "chopper", "SYNONYM", 0.92),
        ("site", "terrain", "IS-A:RIS-A", 0.76),
        ("regime", "government", "SYNONYM", 1.0),
        ("concern", "maker", "COLLIDE-SENSE:RIS-A", 0.84),
        ("beacon", "signal", "IS-A:IS-A", 0.72),
    ],
)
def test_paths_for_table_3(one, other, pattern, published):
    [path] = path_finder()([(senses(one), senses(other))])
    assert path.pattern == pattern
    assert path.confidence() == pytest.approx(published, abs=0.18)


def test_f2_divides_a_repeated_relation():
    assert strength([RELATIONS.index(name) for name in ("IS-A", "IS-A", "HAS-PART")]) == pytest.approx((0.45 + 0.7) / 2)


@given(st.floats(0.05, 1), st.floats(0.5, 1))
def test_confidence_stays_a_probability(f2, f3):
    assert 0 < Path("", f2, f3).confidence() <= Path("", f2, f3).confidence(f1=True) <= 1 + 1e-9


@pytest.mark.parametrize(
    ("right", "wrong", "weight"), [(9, 0, 1), (5, 5, 0), (0, 9, -1), (9, 1, 0.531), (1, 9, -0.531)]
)
def test_entropy_weights(right, wrong, weight):
    rule = Rule("filter 1 test", {"alias": ("part", "same")}, right, wrong)
    assert rule.relevance() == pytest.approx(weight, abs=1e-3)
    assert Rule.parse(str(rule)) == rule


@pytest.mark.parametrize(
    ("marked", "rule"),
    [
        ("[She]1 said that [she{nsubj>agreed}]1 agreed{ccomp}.", "pronoun repetition"),
        ("[Ana]1, [the mayor{appos>Ana}]1, spoke.", "apposition"),
        ("[Ana]1 became [the mayor{xcomp}]1.", "copula"),
        ("[Bill Clinton]1:person spoke. [Mr. Clinton]1:person left.", "name alias"),
        ("[Mrs. Clinton]1:person spoke. [Mr. Clinton]2:person left.", None),
        ("[Bill Clinton]1:person spoke. [Fort Clinton]2:place fell.", None),
        ("[United Nations]1:organization met. [UN]1:organization voted.", "acronym"),
        ("[Ursula Nash]1:person came. [UN]2:organization voted.", None),
        ("[The Labour Party]1:organization met. [The party]1:organization voted.", "same head"),
        ("[A car]1 stopped. [The red{JJ} car]1 was old.", "same head, more adjuncts"),
        ("[The red{JJ} car]1 stopped. [The car]1 was old.", "same head"),
        ("[The police{NNS}]1 came. [They]1 left.", "agreement of a pronoun"),
        ("[The army]1:organization came. [They]1 left.", "agreement of a pronoun"),
        ("[The nobleman]1:person came. [She]1 left.", None),
        ("[The red{JJ} car]1 stopped. [The blue{JJ} car]2 left.", None),
    ],
)
def test_the_filters(marked, rule):
    applies = RuleMatcher(PAPER_SEEDS, 1)(pair(labelled(marked), 1, 0))[0]
    assert next((seed.name[9:] for seed, yes in zip(PAPER_SEEDS, applies, strict=True) if yes), None) == rule


def test_a_semantic_rule_of_release_0_3_0_needs_its_pattern_and_threshold():
    pairs = pair(labelled("[A helicopter]1 landed. [The chopper]1 was red."), 1, 0)
    rules = [Rule.parse(f"filter 3: if path={pattern} (right 1, wrong 0)") for pattern in ("SYNONYM", "IS-A")]
    assert RuleMatcher(rules, 0.8)(pairs).tolist() == [[True, False]]
    assert not RuleMatcher(rules, 0.99)(pairs).any()


def test_surface_distance_reads_earlier_sentences_from_their_start():
    text = labelled("[Ana]1 met [Bo]2. [Cy]3 told [Di]4 about [her]1.")
    assert [surface_distance(pair(text, 4, other))[0] for other in (3, 2, 0, 1)] == [1, 2, 3, 4]


def test_mining_counts_and_splits():
    texts = [labelled("[She]1 sang and [she]1 left."), labelled("[It]1 fell and [it]2 rained.")] * 20
    [whole] = mine_rules(texts, PAPER_SEEDS[1:2])
    assert (whole.right, whole.wrong) == (20, 20)
    parts = mine_rules(texts, PAPER_SEEDS[1:2], Splitter(REFINING_COLUMNS))
    assert [(rule.right, rule.wrong) for rule in parts] == [(20, 0), (0, 20)]


def test_mining_counts_a_later_filter_only_on_unsolved_anaphors():
    text = labelled(
        "[Ana]1:person sang. [She]1 met [Eva]2:person. [Di]3:person saw that [she{nsubj>left}]1 left{ccomp}."
    )
    [agreement] = mine_rules([text], [seed for seed in PAPER_SEEDS if seed.name.endswith("of a pronoun")])
    assert (agreement.right, agreement.wrong) == (1, 0)  # the second "she" is a repetition


@given(st.integers(0, 1000))
def test_the_parts_of_a_rule_share_out_its_pairs(seed):
    random = np.random.default_rng(seed)
    table = {"same_type": random.integers(2, size=300), "alias": random.integers(6, size=300)}
    linked = random.random(300) < table["alias"] / 5
    parts = Splitter(["alias"], least_gain=1)(Rule("seed", {"same_type": ("yes",)}), table, linked)
    assert (sum(satisfying(table, part.conditions) for part in parts) == table["same_type"]).all()
    assert sum(part.right for part in parts) == linked[table["same_type"] == 1].sum()


def test_a_pattern_combines_with_other_conditions():
    pairs = pair(labelled("[A helicopter]1 landed. [The chopper]1 was red."), 1, 0)
    conditions = ["pattern=SYNONYM", "pattern=IS-A", "pattern=SYNONYM and sentence_distance=0", "path_confidence=0.9"]
    rules = [Rule.parse(f"filter 3: if {each} (right 1, wrong 0)") for each in conditions]
    assert RuleMatcher(rules)(pairs).tolist() == [[True, False, False, True]]


def test_the_papers_fixed_order_heeds_no_counts_and_its_partition_does():
    model = NO_RULES.model_copy(
        update={"rules": ["filter 1 repetition: if same_text=yes (right 1, wrong 9)"], "orders_every_rule": True}
    )
    analysis = labelled("[A car]1 stopped. [A car]2 left.").analysis
    assert partition(model.engine_for("first").chain(analysis)) == [[0, 1]]
    assert partition(model.engine_for("partition").chain(analysis)) == [[0], [1]]


def test_key_mentions_have_rules_of_their_own():
    recurring = " ".join(f"[The {noun}]{n} fell." for n, noun in [*enumerate(["car", "dog", "tree"], 1)] * 2)
    once = " ".join(f"[The {noun}]{n} fell." for n, noun in enumerate(["cup", "hat", "pen", "box", "rug"], 4))
    whole = labelled(f"{recurring} {once}")
    key = without_singletons(whole)
    assert (omits_singletons(whole.analysis), omits_singletons(key.analysis)) == (False, True)
    second = RuleSet(rules=["filter 1 repetition: if same_text=yes (right 9, wrong 0)"])
    engine = NO_RULES.model_copy(update={"without_singletons": second}).engine()
    assert partition(engine.chain(key.analysis)) == [[0, 3], [1, 4], [2, 5]]
    assert len(partition(engine.chain(whole.analysis))) == 11


def every_partition(count):
    labels = [[]]
    for _ in range(count):
        labels = [[*each, label] for each in labels for label in range(max(each, default=-1) + 2)]
    return np.array(labels)


def test_hill_climbing_against_exhaustive_search():
    random, everything = np.random.default_rng(0), every_partition(7)
    found = {1: 0, 5: 0}
    for _ in range(100):
        weights = np.triu(random.uniform(-1, 1, (7, 7)), 1)
        weights += weights.T
        best = ((everything[:, :, None] == everything[:, None]) * weights).sum(axis=(1, 2)).max()
        for patience in found:
            labels = best_partition(weights, patience)
            found[patience] += np.isclose(((labels[:, None] == labels) * weights).sum(), best)
    assert found[1] < found[5] >= 97


@pytest.mark.parametrize("window", [2, 64])
def test_a_negative_weight_stops_the_transitive_closure(window):
    analysis = labelled("[Ana]1 met [her]1 and [Eva]2.").analysis
    scores = TableScorer({(1, 0): 0.9, (2, 1): 0.5, (2, 0): -0.8})
    assert partition(HillClimbing(window=window)(analysis, scores, constraints=())) == [[0, 1], [2]]


def synonyms(second_entity, opening="The"):
    words = [("helicopter", "chopper"), ("regime", "government"), ("car", "automobile")]
    return [labelled(f"[A {one}]1 came. [{opening} {other}]{second_entity} left.") for one, other in words]


def bootstrapped(texts, chains=(0, 0)):
    unlabelled = NounChains.merged([NounChains.of(text.analysis, chains) for text in synonyms(1)])
    pairs = LabelledPairs.collect(texts, NO_RULES.engine())
    return Bootstrapper(NO_RULES, pairs, unlabelled, BootstrapOptions(general_patterns=())).run()


@pytest.mark.parametrize(("second_entity", "added"), [(1, ["SYNONYM"]), (2, [])])
def test_bootstrapping_keeps_a_pattern_only_if_it_raises_f(second_entity, added):
    outcome = bootstrapped(synonyms(second_entity) * 5)
    assert [candidate.pattern for candidate, _ in outcome.added] == added
    assert (outcome.history[-1].f1 > outcome.history[0].f1) == bool(added)
    assert "helicopter ~ chopper" in [*(each for each, _ in outcome.added), *outcome.dropped][0].examples
    assert (outcome.labelled.anaphors < 0).all() == bool(added)


def test_candidates_come_from_the_unlabelled_chains():
    outcome = bootstrapped(synonyms(1) * 5, chains=(0, 1))
    assert (outcome.added, outcome.dropped, outcome.model.rules) == ([], [], [])


def test_a_pattern_that_is_mostly_wrong_is_refined():
    texts = (synonyms(1) + synonyms(2, "A") * 2) * 10
    assert semantic_rules(LabelledPairs.collect(texts, NO_RULES.engine()), "0.5") == []
    engine = bootstrapped(texts).model.engine()
    assert partition(engine.chain(synonyms(1)[0].analysis)) == [[0, 1]]
    assert partition(engine.chain(synonyms(2, "A")[0].analysis)) == [[0], [1]]


def test_a_rule_does_not_vouch_for_its_own_links():
    chains = NounChains.of(labelled("[A car]1 came. [The auto]1 left. [The vehicle]1 won.").analysis, [0, 1, 2])
    assert chains.mentions.T.tolist() == [[1, 0], [2, 1], [2, 0]]
    together, apart = chains.chained(np.array([1.0, 1.0, 0.0]))
    assert (together.tolist(), apart.tolist()) == ([2], [])


def test_labelled_pairs_are_stored_whole(tmp_path):
    pairs = LabelledPairs.collect(synonyms(1), NO_RULES.engine())
    pairs.write(tmp_path / "pairs.npz")
    np.testing.assert_equal(vars(LabelledPairs.read(tmp_path / "pairs.npz")), vars(pairs))
    (tmp_path / "pairs.npz").write_bytes(b"PK\3\4")
    with pytest.raises(ModelError, match="damaged"):
        LabelledPairs.read(tmp_path / "pairs.npz")


def test_the_labelled_pairs_of_release_0_3_0_still_serve(tmp_path):
    old = {"names": ["SYNONYM"], "patterns": [0] * 10, "confidences": [0.95] * 10, "anaphors": range(10)}
    np.savez(tmp_path / "pairs.npz", **old, linked=[True] * 10, base=[50, 100, 50, 60])
    pairs = LabelledPairs.read(tmp_path / "pairs.npz")
    assert satisfying(pairs.table, {"pattern": ("SYNONYM",), "path_confidence": ("0.9",)}).all()
    unlabelled = NounChains.merged([NounChains.of(text.analysis, (0, 0)) for text in synonyms(1)])
    outcome = Bootstrapper(NO_RULES, pairs, unlabelled, BootstrapOptions()).run()
    assert (weigh(outcome.rules, pairs.table, 1) > 0).all()
    assert all(rule.conditions["anaphor_definiteness"] == ("definite", "demonstrative") for rule in outcome.rules)


def test_a_pronoun_does_not_join_a_subject_to_its_object():
    marked = "[The pilot]1 thanked [the baker]2 because [she{nsubj>pleased}]2 was pleased{JJ advcl}."
    analysis, scores = labelled(marked).analysis, TableScorer({(2, 0): 0.8, (2, 1): 0.9}, default=0.0)
    assert partition(HillClimbing()(analysis, scores, constraints=())) == [[0, 1, 2]]
    assert partition(HillClimbing()(analysis, scores)) == [[0], [1, 2]]
