"""Training the classical engines, and what training may write."""

from pathlib import Path

import numpy as np
import pytest
from helpers import STORY, chains_of

import antecede
from antecede.engines.tracker.stored import MaxentModel
from antecede.models.fingerprint import network_fingerprint
from antecede.models.locations import SHIPPED
from antecede.models.schemes import CUES
from antecede.training.calibration import _regress
from antecede.training.significance import Measure, interval, ratio, reliable_gain

NOTES = Path(__file__).parents[1] / "examples" / "notes"


def test_classical_engines_train_from_a_few_files_and_keep_their_encoder(cli):
    assert cli("train", NOTES, "-o", "mine", "--engine", "maxent", "--engine", "cocktail")[0] == 0
    assert "antecede" in Path("mine/maxent.md").read_text()
    assert "filter 1 pronoun repetition: if " in Path("mine/cocktail-gum.json").read_text()
    assert network_fingerprint(Path("mine")) == network_fingerprint(SHIPPED)
    for engine in ("maxent", "cocktail"):
        assert chains_of(antecede.Resolver(engine, model="mine")((NOTES / "pump.txt").read_text()))


def test_a_papers_model_is_trained_and_run_by_name_with_any_chainer(cli):
    with pytest.raises(antecede.ModelError, match="antecede train CORPUS -o FOLDER --engine maxent-bm"):
        antecede.Resolver("maxent-bm")
    status, output, _ = cli("train", NOTES, "-o", "mine", "--engine", "maxent-bm+ranking", "--mentions", "spans")
    assert (status, "gold spans" in output) == (0, True)
    assert MaxentModel.read(Path("mine/maxent-bm-gum.json")).pairings["ranking"].confidence
    for engine in ("maxent-bm", "maxent-bm+ranking", "maxent-bm+partition"):
        resolver = antecede.Resolver(engine, model="mine")
        assert (resolver.engine.name, resolver.engine.constraints) == (engine, ())
        assert chains_of(resolver((NOTES / "pump.txt").read_text()))
    with pytest.raises(antecede.ModelError, match="has no maxent-fm engine"):
        antecede.Resolver("maxent-fm", model="mine")


@pytest.mark.parametrize("dev", [[], ["--dev", NOTES]])
def test_bootstrapping_writes_a_model(cli, dev):
    Path("story.txt").write_text(STORY)
    status, output, _ = cli("bootstrap", "story.txt", "-o", "mine", *dev)
    assert (status, "MUC F on the labelled pairs" in output) == (0, True)
    assert chains_of(antecede.Resolver("cocktail", model="mine")(STORY))[0][:2] == ["Ana Ruiz", "She"]
    assert "already holds a model" in cli("bootstrap", "story.txt", "-o", "mine")[2]
    assert cli("bootstrap", "story.txt", "--model", "mine", "-o", "mine")[0] == 0


def test_bootstrapping_reads_only_the_train_novels_of_litbank(cli):
    for folder in ("original", "splits"):
        Path("litbank", folder).mkdir(parents=True)
    for split in ("train", "dev", "test"):
        Path(f"litbank/original/{split}_novel.txt").write_text(STORY)
        Path(f"litbank/splits/{split}.ids").write_text(f"{split}_novel_brat.tsv\n")
    assert cli("bootstrap", "litbank", "-o", "mine", "--rounds", 1)[0] == 0
    assert "| unlabelled texts |  | 1 |" in Path("mine/cocktail.md").read_text()
    status, _, message = cli("bootstrap", "litbank/original", "-o", "other")
    assert (status, "holds the test documents too" in message) == (1, True)


@pytest.mark.parametrize("options", [["--engine", "rules"], ["--epochs", 0, "--dev", NOTES]])
def test_a_projects_own_files_are_not_replaced(cli, options):
    Path("project").mkdir()
    for name in ("README.md", "config.json"):
        Path("project", name).write_text("{}")
    status, _, message = cli("train", NOTES, "-o", "project", *options)
    assert (status, "--force" in message) == (1, True)
    assert [path.read_text() for path in Path("project").iterdir()] == ["{}", "{}"]


def accuracy(right, sample=0):
    return Measure("accuracy", np.array([(each, 1) for each in right], float), lambda totals: ratio(*totals), sample)


def test_a_change_is_kept_only_if_it_beats_the_noise_and_harms_nothing():
    before = accuracy([0] * 50 + [1] * 50)
    reshuffled, better = accuracy([1] * 21 + [0] * 49 + [1] * 30), accuracy([0] * 30 + [1] * 70)
    assert reliable_gain([before], [reshuffled]) == 0
    assert reliable_gain([before], [better]) == pytest.approx(0.2)
    other, harmed = accuracy([1] * 100, sample=1), accuracy([0] * 5 + [1] * 95, sample=1)
    assert reliable_gain([before, other], [better, harmed]) == 0


def test_an_interval_holds_its_figure_and_a_lead_is_paired():
    half, more = accuracy([0] * 50 + [1] * 50), accuracy([0] * 45 + [1] * 55)
    assert interval(half) == pytest.approx((0.5, 0.4, 0.6), abs=0.015)
    assert interval(half, half) == (0, 0, 0)
    assert interval(more, half).low > 0


def test_a_few_decisions_adjust_a_calibration_and_many_replace_it():
    start = np.array([[*[0.0] * len(CUES), 2.0]])

    def intercept_after(count):
        cues = np.tile(np.eye(len(CUES) + 1)[-1], (count, 1))
        return _regress(cues, np.zeros(count, int), np.full(count, 0.5), start, 10)[0, -1]

    assert 1.7 < intercept_after(4) < 2
    assert abs(intercept_after(10_000)) < 0.05
