from pathlib import Path

import pytest
from helpers import STORY, chains_of

import antecede
from antecede.config import SHIPPED, ModelConfig
from antecede.corpora.catalogue import open_corpora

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
        export(load_network(SHIPPED, config), config, tmp_path)
        for name in ("config.json", "tokenizer.json"):
            (tmp_path / name).write_bytes((SHIPPED / name).read_bytes())
        again, shipped = antecede.Resolver(model=tmp_path)(STORY), antecede.resolve(STORY)
        assert (chains_of(again), again.syntax) == (chains_of(shipped), shipped.syntax)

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

    def test_augmentation_keeps_chains_on_their_words(self):
        from antecede.training.neural.augmentation import _swap_genders
        from antecede.training.neural.passages import make_passages
        from antecede.training.neural.schedule import plan_steps

        passages = make_passages(open_corpora(NOTES, "train"))
        for passage in passages:
            swapped = _swap_genders(passage)
            assert swapped.words != passage.words
            assert [m[:3] for m in swapped.mentions["gum"]] == [m[:3] for m in passage.mentions["gum"]]
        assert plan_steps(passages, 2, 7) == plan_steps(passages, 2, 7)
