from pathlib import Path

import pytest
from helpers import ENGINES, STORY, chains_of

import antecede
from antecede.analysis.analyser import load_tokenizer
from antecede.config import SHIPPED, ModelConfig

NOTES = Path(__file__).parents[1] / "examples" / "notes"


def test_classical_engines_train_from_a_few_files(cli):
    assert cli("train", NOTES, "-o", "mine", "--engine", "maxent", "--engine", "cocktail")[0] == 0
    assert "antecede" in Path("mine/maxent.md").read_text()
    assert "filter 1 pronoun repetition: if " in Path("mine/cocktail-gum.json").read_text()
    for engine in ("maxent", "cocktail"):
        assert antecede.Resolver(engine, model="mine", singletons=True)(STORY).entities
    with pytest.raises(antecede.ModelError, match="it has cocktail for the scheme gum"):
        antecede.Resolver(model="mine")


@pytest.mark.parametrize("guard", [[], ["--dev", NOTES]])
def test_bootstrapping_writes_a_model(cli, guard):
    Path("story.txt").write_text(STORY)
    status, output, _ = cli("bootstrap", "story.txt", "-o", "mine", *guard)
    assert (status, "MUC F on the labelled pairs" in output) == (0, True)
    assert chains_of(antecede.Resolver("cocktail", model="mine")(STORY))[0][:2] == ["Ana Ruiz", "She"]


class TestNeural:
    @pytest.fixture(autouse=True)
    def torch(self):
        return pytest.importorskip("torch")

    @pytest.fixture
    def tiny_encoder(self, tmp_path):
        from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

        BertModel(
            BertConfig(hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64)
        ).save_pretrained(tmp_path / "tiny")
        PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "tokenizer.json"), mask_token="[MASK]").save_pretrained(
            tmp_path / "tiny"
        )
        return "tiny"

    def test_the_shipped_folder_loads_into_pytorch_and_exports_again(self, tmp_path):
        from antecede.training.neural.export import export, load_network

        config = ModelConfig.read(SHIPPED / "config.json")
        export(load_network(SHIPPED, config), config, load_tokenizer(SHIPPED), tmp_path)
        config.write(tmp_path / "config.json")
        again, shipped = antecede.Resolver(model=tmp_path)(STORY), antecede.resolve(STORY)
        assert (chains_of(again), again.syntax) == (chains_of(shipped), shipped.syntax)

    def test_evening_out_changes_neither_the_function_nor_the_weights_that_load_back(self, torch, tmp_path):
        from antecede.analysis.pieces import PieceCutter
        from antecede.training.neural.export import export, load_network
        from antecede.training.neural.outliers import even_out

        config, tokenizer = ModelConfig.read(SHIPPED / "config.json"), load_tokenizer(SHIPPED)
        network, pieces = load_network(SHIPPED, config), torch.arange(2000, 2012)[None]
        export(network, config, tokenizer, tmp_path)
        for before, after in zip(network.parameters(), load_network(tmp_path, config).parameters(), strict=True):
            assert (before - after).norm() <= 0.05 * before.norm()
        states = network.encode(pieces, pieces % 4)
        assert max(factors.max() for factors in even_out(network, PieceCutter(tokenizer)).values()) > 2
        assert torch.allclose(network.encode(pieces, pieces % 4), states, atol=1e-3)

    def test_an_interrupted_run_resumes_to_the_same_weights(self, cli, tiny_encoder, monkeypatch):
        from antecede.training.neural import loop

        command = "train", NOTES, "--encoder", tiny_encoder, "--epochs", 4
        assert cli(*command, "-o", "whole")[0] == 0
        save = loop._save

        def save_and_die(network, optimiser, step, run):
            save(network, optimiser, step, run)
            if step == 2:
                raise KeyboardInterrupt

        with monkeypatch.context() as patch:
            patch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
            patch.setattr(loop, "_save", save_and_die)
            assert cli(*command, "-o", "resumed")[0] == 130
        assert "other data or options" in cli(*command, "--seed", 1, "-o", "resumed")[2]
        assert cli(*command, "-o", "resumed")[0] == 0
        assert Path("resumed/pairs.onnx").read_bytes() == Path("whole/pairs.onnx").read_bytes()
        assert "| notes | 4 |" in Path("whole/README.md").read_text()
        assert antecede.Resolver(model="whole")(STORY).text == STORY

    def test_a_student_moves_towards_its_teacher(self, cli, tiny_encoder):
        command = "train", NOTES, "--encoder", tiny_encoder, "--learning-rate", 0.003
        assert cli(*command, "--epochs", 80, "-o", "teacher")[0] == 0
        Path("texts").mkdir()
        for number in range(80):
            Path(f"texts/{number}.txt").write_text((NOTES / "pump.txt").read_text() * 6)
        taught = "--teacher", "teacher", "--unlabelled", "texts"
        assert cli(*command, "--epochs", 1, "-o", "alone")[0] == 0
        assert cli(*command, "--epochs", 1, *taught, "-o", "taught")[0] == 0
        text = (NOTES / "pump.txt").read_text()
        wanted, *tags = (antecede.Resolver(model=each)(text).syntax.upos for each in ("teacher", "alone", "taught"))
        alone, taught = (sum(map(str.__eq__, wanted, each)) for each in tags)
        assert taught > alone + 5
        assert "| texts, unlabelled | 80 |" in Path("taught/README.md").read_text()
        assert "other tags" in cli(*command, "--teacher", SHIPPED, "--unlabelled", "texts", "-o", "no")[2]
        assert "go together" in cli(*command, "--teacher", "teacher", "-o", "no")[2]

    def test_a_model_with_other_evidence_columns_opens_and_gains_the_present_ones(self, cli, tiny_encoder, monkeypatch):
        from antecede.training.neural import start

        with monkeypatch.context() as patch:
            patch.setattr(start, "_EVIDENCE", [*start._EVIDENCE[:21], "noun_relation"])
            assert cli("train", NOTES, "--encoder", tiny_encoder, "--epochs", 1, "-o", "old")[0] == 0
        assert antecede.Resolver(model="old")(STORY).text == STORY
        assert cli("train", NOTES, "--model", "old", "--epochs", 1, "-o", "new")[0] == 0
        assert list(ModelConfig.read(Path("new/config.json")).evidence) == start._EVIDENCE

    def test_no_epochs_refits_every_engine_and_keeps_the_weights(self, cli):
        engines = [part for engine in ENGINES for part in ("--engine", engine)]
        assert cli("train", NOTES, "--dev", NOTES, "--epochs", 0, *engines, "-o", "refit")[0] == 0
        assert Path("refit/encoder.onnx").read_bytes() == (SHIPPED / "encoder.onnx").read_bytes()
        before, after = (ModelConfig.read(folder / "config.json") for folder in (SHIPPED, Path("refit")))
        assert after.schemes["gum"].confidence != before.schemes["gum"].confidence
        assert after.sources == before.sources
        assert all(antecede.Resolver(engine, model="refit", singletons=True)(STORY).entities for engine in ENGINES)

    def test_distillation_does_not_mind_which_mention_of_an_entity_is_chosen(self, torch):
        from antecede.training.neural.distillation import entity_losses

        wanted = torch.eye(5)[[4, 0, 4, 1]]  # new, the first, new, the second
        same, habit, wrong = (20 * torch.eye(5)[[4, 0, 4, last]] for last in (1, 0, 2))
        assert (entity_losses(habit, wanted) - entity_losses(same, wanted)).abs().sum() < 1e-4
        assert entity_losses(wrong, wanted).sum() > 10
