"""What training reads: schedules, augmented passages and drawn text. None of it needs PyTorch."""

from functools import cache
from pathlib import Path
from random import Random

from helpers import annotated
from hypothesis import given
from hypothesis import strategies as st

from antecede.corpora.catalogue import Corpus, open_corpora
from antecede.training.neural.augmentation.augmenter import Augmenter
from antecede.training.neural.augmentation.genders import swap_genders, use_singular_they
from antecede.training.neural.augmentation.names import Names
from antecede.training.neural.augmentation.splicing import splice
from antecede.training.neural.passages import Passage, Word, make_passages
from antecede.training.neural.recipe import Recipe
from antecede.training.neural.schedule import plan_run, plan_steps
from antecede.training.neural.unlabelled import Unlabelled, draw_passages, read_unlabelled

NOTES = Path(__file__).parents[1] / "examples" / "notes"


@cache
def notes():
    return make_passages(open_corpora(NOTES, "train"))


def passage(marked):
    [made] = make_passages([Corpus("test", "gum", [annotated(marked)])])
    people = [m._replace(type="person", is_name=made.words[m.last].form == "Roy") for m in made.main_mentions]
    return Passage(made.words, {"gum": people}, True)


def spelt(words):
    return " ".join(word.form for word in words)


def test_swapping_genders_tells_a_possessive_from_an_object():
    assert spelt(swap_genders(passage("[Her]1 brother saw [her]1.")).words) == "His sister saw him ."


def test_singular_they_takes_a_plural_verb_and_spares_gendered_nouns():
    changed = use_singular_they(passage("[Roy]1 says [she]1 often carries [her]1 bag. [She]1 is fit."), Random(0))
    assert spelt(changed.words) == "Roy says they often carry their bag . They are fit ."
    gendered = passage("[The woman]1 says [she]1 is fit.")
    assert use_singular_they(gendered, Random(0)) == gendered


def test_a_name_becomes_a_noun_everywhere_or_nowhere():
    names = Names(notes())
    names._nouns = ["clerk"] * 50
    described = names.describe(passage("[Ana Roy]1 left, and we missed [Roy]1."), Random(0))
    assert [spelt(described.words[m.first : m.last + 1]) for m in described.main_mentions] == ["The clerk", "the clerk"]
    unmarked = passage("[Ana Roy]1 left, and we missed Roy.")
    assert names.describe(unmarked, Random(0)) == unmarked


@given(st.integers(0, 5), st.integers(0, 2), st.integers(1, 3))
def test_splicing_keeps_every_other_arc(first, more, length):
    old = [Word(f"w{place}", 1, parent=int(place < 7)) for place in range(8)]
    new = splice(Passage(old, {"gum": []}, True), {(first, first + more): [Word("new", 1)] * length}).words
    assert len(new) == 7 - more + length
    for place, word in enumerate(new):
        if word.form != "new":
            parent = min(7, int(word.form[1]) + 1)
            assert new[place + word.parent].form == ("new" if first <= parent <= first + more else f"w{parent}")


@given(st.integers(0, 10_000))
def test_augmentation_keeps_every_chain(seed):
    random = Random(seed)
    before = random.choice(notes())
    after = Augmenter(notes(), Recipe(singular_they=0.5))(before, random)
    assert [m.entity for m in after.main_mentions] == [m.entity for m in before.main_mentions]
    assert all(0 <= m.first <= m.last < len(after.words) for m in after.main_mentions)


def test_a_run_follows_from_its_seed_and_ends_on_gold():
    gold = plan_steps(notes(), 30, 7, Recipe())
    assert gold == plan_steps(notes(), 30, 7, Recipe())
    run = plan_run(gold, notes() * 40, 7)
    assert [step.cuts for step in run if not step.taught] == gold
    assert (run[0].taught, run[-1].taught) == (True, False)


def test_small_sources_are_heard_and_crops_hold_a_pronoun():
    large = Unlabelled("large", ["The pump in the yard failed, so it was replaced. " * 2000] * 9, "gum")
    small = Unlabelled("small", ["A boat in the bay sank before it was sold. " * 2000], "litbank")
    drawn = draw_passages([large, small], 20_000, ["gum", "litbank"], 0)
    words = {form: sum(len(p.words) for p in drawn if p.words[0].form == form) for form in ("The", "A")}
    assert 20_000 <= sum(words.values()) < 22_500
    assert 2 < words["The"] / words["A"] < 4
    assert min(len(each.words) for each in drawn) < 40


def test_litbank_gives_only_its_train_novels(tmp_path):
    for folder in ("splits", "original"):
        (tmp_path / folder).mkdir()
    for split in ("train", "dev"):
        (tmp_path / "splits" / f"{split}.ids").write_text(f"1_{split}_brat.tsv\n")
        (tmp_path / "original" / f"1_{split}.txt").write_text(f"A {split} novel.")
    assert read_unlabelled(tmp_path, "gum").texts == ["A train novel."]
