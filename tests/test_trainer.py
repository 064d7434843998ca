"""Training the default engine, mostly on a tiny encoder."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest
from helpers import ENGINES, STORY, annotated, chains_of

import antecede
from antecede.models.config import LayerSize, ModelConfig
from antecede.models.fingerprint import network_fingerprint
from antecede.models.locations import SHIPPED
from antecede.models.schemes import SCHEMES

torch = pytest.importorskip("torch")
NOTES = Path(__file__).parents[1] / "examples" / "notes"
PEOPLE = ["Ana", "Maria", "Sara", "Julia", "Emma", "Laura", "Nina", "Rosa"]


@pytest.fixture
def train(cli):
    def run(*arguments):
        status, output, messages = cli("train", *arguments, "--threads", 1)
        assert status == 0, messages
        return output + messages

    return run


def save_encoder(folder, model):
    from transformers import PreTrainedTokenizerFast

    model.save_pretrained(folder)
    PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED / "tokenizer.json"), mask_token="[MASK]").save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    from transformers import BertConfig, BertModel

    torch.manual_seed(0)
    config = BertConfig(hidden_size=32, num_hidden_layers=1, num_attention_heads=2, intermediate_size=64)
    return save_encoder(tmp_path_factory.mktemp("tiny"), BertModel(config))


def config_of(folder):
    return ModelConfig.read(Path(folder) / "config.json")


def write_chains(path, marked_texts):
    with Path(path).open("w") as file:
        for marked in marked_texts:
            gold = annotated(marked)
            chains = [[mention.span for mention in entity.mentions] for entity in gold.entities]
            print(json.dumps({"text": gold.text, "chains": chains}), file=file)


def visits(seed, count, template="[{0}]1 visited [{1}]2 on Monday. [She]2 was tired."):
    """In these the pronoun is always the object, which nothing but the training data says."""
    random = Random(seed)
    return [template.format(*random.sample(PEOPLE, 2)) for _ in range(count)]


def share_linked_to_the_object(model):
    resolver = antecede.Resolver(model=model)
    texts = [annotated(marked).text for marked in visits(1, 20)]
    return np.mean([[text.split()[2], "She"] in chains_of(resolver(text)) for text in texts])


def test_training_improves_links(train, tiny):
    write_chains("visits.jsonl", visits(0, 60))
    train("visits.jsonl", "--encoder", tiny, "--epochs", 0.1, "-o", "brief")
    messages = train("visits.jsonl", "--encoder", tiny, "--epochs", 60, "--learning-rate", 0.003, "-o", "long")
    assert share_linked_to_the_object("brief") < 0.3
    assert share_linked_to_the_object("long") > 0.9
    assert "on a sample: visits.jsonl, held back CoNLL F1" in messages


def test_partial_annotation_teaches_links_and_leaves_the_other_mentions(train):
    write_chains("visits.jsonl", visits(0, 40))
    train("--partial", "visits.jsonl", "--epochs", 8, "-o", "mine")
    assert share_linked_to_the_object(None) < 0.8
    assert share_linked_to_the_object("mine") > 0.9
    mentions = antecede.Resolver(model="mine", singletons=True)(annotated(visits(1, 1)[0]).text).mentions
    assert "Monday" in [mention.text for mention in mentions]
    for scheme in SCHEMES:
        assert (
            config_of("mine").schemes[scheme].confidence.weights
            != config_of(SHIPPED).schemes[scheme].confidence.weights
        )
    with pytest.raises(antecede.ModelError, match="has no maxent engine fitted to its encoder"):
        antecede.Resolver("maxent", model="mine")


def test_the_batched_network_agrees_with_the_exported_one(tmp_path, monkeypatch):
    from antecede.analysis.supplied import Supplied
    from antecede.training.model_folder import copy_network
    from antecede.training.neural.data.encoder_input import InputBuilder
    from antecede.training.neural.data.link_tables import joined, taught_links
    from antecede.training.neural.data.passages import Passage, Word
    from antecede.training.neural.data.word_tables import word_layout
    from antecede.training.neural.export.graphs import export
    from antecede.training.neural.export.storage import load_network
    from antecede.training.neural.model import batched
    from antecede.training.neural.model.segments import Segments

    monkeypatch.setattr(batched, "has_bfloat16", lambda device: False)
    config = config_of(SHIPPED).model_copy(update={"fitted_to": None})
    network, cpu = load_network(SHIPPED, config), torch.device("cpu")
    copy_network(SHIPPED, tmp_path)
    export(network, tmp_path, int8=False)
    config.write(tmp_path / "config.json")
    # Texts of one window and of several, under two schemes, in one batch.
    texts = {"gum": STORY, "litbank": " ".join(path.read_text() for path in sorted(NOTES.glob("*.txt"))) * 2}
    resolvers = [antecede.Resolver(model=tmp_path, scheme=scheme) for scheme in texts]
    analyses = [resolver.analyse(texts[resolver.scheme], Supplied()) for resolver in resolvers]
    words = [analysis.syntax.words for analysis in analyses]
    builder = InputBuilder(tmp_path, config)
    windows = [builder.windows(each, config.window, config.context) for each in words]
    assert [len(each) > 1 for each in windows] == [False, True]
    passages = [Passage([Word("", 0)] * len(each), {scheme: []}) for each, scheme in zip(words, texts, strict=True)]
    segments = Segments(batched.on_device(word_layout(passages, windows), cpu))
    groups = [taught_links(analysis, scheme, config) for analysis, scheme in zip(analyses, texts, strict=True)]
    links = batched.on_device(joined(list(zip([0, len(words[0])], groups, strict=True))).table, cpu)
    with torch.no_grad():
        states = batched.word_states(network, batched.on_device(builder(words), cpu))
        scores = batched.word_scores(network, states, segments)
        predicted = batched.predict(network, scores, segments, 0.5)
        vectors = network.mentions.over_batch(states, links.spans, links.schemes)[0]
        pair_scores = network.pairs.over_batch(vectors, links)[0][:, 0]

    assert [config.relations[tag] for tag in predicted.tags[:, 5]] == [r for a in analyses for r in a.syntax.relations]
    first, last = links.spans.T
    likelihoods = scores.spans[first, links.schemes, last - segments.first_word[first]].sigmoid()
    exported = torch.tensor([found.probability for analysis in analyses for found in analysis.mentions.predicted])
    assert torch.allclose(likelihoods[exported > 0.8], exported[exported > 0.8], atol=1e-3)
    assert np.allclose(vectors, np.concatenate([analysis.mentions.vectors for analysis in analyses]), atol=2e-3)
    exported = [
        resolver.engine.scorer.score(antecede.evidence.Pairs(analysis, own.table.anaphors, own.table.antecedents))
        for resolver, analysis, own in zip(resolvers, analyses, groups, strict=True)
    ]
    assert np.allclose(pair_scores, np.concatenate(exported), atol=1e-2)


def test_int8_keeps_the_chains_and_the_weights_load_back_from_several_files(tmp_path, monkeypatch):
    from antecede.training.model_folder import copy_network
    from antecede.training.neural.export import graphs
    from antecede.training.neural.export.storage import export_checked, load_network

    config = config_of(SHIPPED).model_copy(update={"fitted_to": None})
    network = load_network(SHIPPED, config)
    copy_network(SHIPPED, tmp_path)
    config.write(tmp_path / "config.json")
    monkeypatch.setattr(graphs, "_FILE_BYTES", 20_000_000)
    export_checked(network, tmp_path)
    assert len(list(tmp_path.glob("encoder.*.data"))) == 2
    for before, after in zip(network.parameters(), load_network(tmp_path, config).parameters(), strict=True):
        assert (before - after).norm() <= 0.05 * before.norm()
    again, shipped = antecede.Resolver(model=tmp_path)(STORY), antecede.resolve(STORY)
    assert (chains_of(again), again.syntax) == (chains_of(shipped), shipped.syntax)


@pytest.mark.parametrize("prunes", [False, True])
def test_a_killed_run_resumes_to_the_same_weights_with_other_workers(cli, train, tiny, monkeypatch, prunes):
    from antecede.training.neural import loop

    train(NOTES, "--encoder", tiny, "--epochs", 1, "-o", "teacher")
    texts = "--unlabelled", NOTES / "pump.txt", "--batch-words", 100
    command = NOTES, "--encoder", tiny, "--epochs", 2, "--average-last", 0.8, "--teacher", "teacher", "--passes", 4
    if prunes:
        command = "--model", "teacher", "--prune", 0.2, "--passes", 20
    command = *command, *texts
    train(*command, "-o", "whole")
    save, saves = loop.Optimisation._save, []

    def save_and_die(optimisation):
        saves.append(save(optimisation))
        if len(saves) == 4:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
        patch.setattr(loop.Optimisation, "_save", save_and_die)
        assert cli("train", *command, "--threads", 1, "-o", "resumed")[0] == 130
    assert not Path("resumed/config.json").exists()
    assert "other data or options" in cli("train", *command, "--seed", 1, "-o", "resumed")[2]
    train(*command, "--workers", 1, "-o", "resumed")
    assert Path("resumed/weights.safetensors").read_bytes() == Path("whole/weights.safetensors").read_bytes()


def test_a_student_learns_links_from_several_teachers_of_which_one_is_never_exported(cli, train, tiny):
    from transformers import ModernBertConfig, ModernBertModel

    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    modern = save_encoder(Path("modern"), ModernBertModel(ModernBertConfig(**sizes)))
    write_chains("visits.jsonl", visits(0, 60))
    command = "visits.jsonl", "--learning-rate", 0.003, "--epochs", 50
    train(*command, "--encoder", tiny, "-o", "first")
    train(*command, "--encoder", modern, "--teacher-only", "--window", 2400, "--context", 400, "-o", "second")
    assert not list(Path("second").glob("*.onnx"))
    with pytest.raises(antecede.ModelError, match="can teach but cannot resolve"):
        antecede.Resolver(model="second")
    taught = "--teacher", "first", "--teacher", "second", "--unlabelled", "visits.jsonl", "--passes", 20
    train("--encoder", tiny, *taught, "--learning-rate", 0.003, "--batch-words", 400, "-o", "student")
    assert share_linked_to_the_object("student") > 0.8
    assert "| visits.jsonl, unlabelled |  | 60 |" in Path("student/README.md").read_text()
    assert "other tags, schemes or types" in cli("adapt", NOTES / "pump.txt", "--teacher", "first", "-o", "no")[2]


def test_a_pruned_model_is_smaller_keeps_its_links_and_its_heads_and_trains_on(train, tiny):
    from safetensors.torch import load_file

    write_chains("visits.jsonl", visits(0, 60))
    train("visits.jsonl", "--encoder", tiny, "--epochs", 60, "--learning-rate", 0.003, "-o", "whole")
    train("--model", "whole", "--prune", 0.5, "--unlabelled", "visits.jsonl", "--learning-rate", 0.003, "-o", "pruned")
    assert config_of("pruned").layer_sizes == [LayerSize(heads=1, units=32)]
    assert config_of("pruned").schemes == config_of("whole").schemes
    assert share_linked_to_the_object("pruned") > 0.9
    whole, pruned = (load_file(f"{folder}/weights.safetensors") for folder in ("whole", "pruned"))
    assert all(torch.equal(whole[name], pruned[name]) for name in whole if not name.startswith("encoder.encoder."))
    Path("pruned/weights.safetensors").unlink()
    train("visits.jsonl", "--model", "pruned", "--epochs", 1, "-o", "further")
    assert config_of("further").layer_sizes == config_of("pruned").layer_sizes
    assert share_linked_to_the_object("further") > 0.9


def test_pruning_removes_the_units_that_others_can_stand_in_for():
    from antecede.training.neural.model.sublayers import Sublayer
    from antecede.training.neural.pruning.curvature import Curvature
    from antecede.training.neural.pruning.removal import remove_parts

    torch.manual_seed(0)
    first, second, inputs = torch.nn.Linear(48, 96), torch.nn.Linear(96, 8), torch.randn(2000, 48)
    with torch.no_grad():  # a third of the units are one and the same
        first.weight[::3], first.bias[::3] = first.weight[1].clone(), first.bias[1].clone()
    layer = torch.nn.Sequential(first, torch.nn.ReLU(), second)
    curvature = Curvature(second)
    before = layer(inputs)
    (before * torch.randn_like(before)).sum().backward()
    curvature.close()
    remove_parts([Sublayer((first,), second, 1)], [curvature], 0.3)
    assert first.out_features == second.in_features == 64
    assert (layer(inputs) - before).norm() < 0.05 * before.norm()


def test_averaging_with_the_start_and_training_on_from_float_weights(train, tiny):
    from safetensors.torch import load_file

    train(NOTES, "--encoder", tiny, "--epochs", 1, "-o", "start")
    train(NOTES, "--model", "start", "--epochs", 2, "--links-only", NOTES / "fan.ann", "-o", "end")
    train(
        NOTES, "--model", "start", "--epochs", 2, "--links-only", NOTES / "fan.ann", "--keep-start", 0.5, "-o", "mean"
    )
    start, end, mean = (load_file(f"{folder}/weights.safetensors") for folder in ("start", "end", "mean"))
    assert not torch.equal(start["pairs.output.weight"], end["pairs.output.weight"])
    assert all(torch.allclose(mean[name], (start[name] + end[name]) / 2, atol=1e-6) for name in start)
    frozen = "encoder.embeddings.word_embeddings.weight"
    assert torch.equal(start[frozen], end[frozen])  # which int8 would have rounded


def test_no_epochs_refits_every_engine_and_keeps_the_weights(train):
    train(NOTES, "--dev", NOTES, "--epochs", 0, *(f"--engine={engine}" for engine in ENGINES), "-o", "refit")
    before, after = config_of(SHIPPED), config_of("refit")
    assert network_fingerprint(Path("refit")) == after.fitted_to == before.fitted_to
    assert after.schemes["gum"].confidence != before.schemes["gum"].confidence
    assert after.schemes["gum"].new_entity_bias == before.schemes["gum"].new_entity_bias
    assert after.sources == before.sources
    for engine in ENGINES:
        assert chains_of(antecede.Resolver(engine, model="refit")((NOTES / "pump.txt").read_text()))


def test_a_trained_model_is_replaced_only_by_training_on_from_it(cli, train, tiny):
    train(NOTES, "--encoder", tiny, "--epochs", 1, "-o", "mine")
    weights = network_fingerprint(Path("mine"))
    for forgetful in (["--epochs", 0, "--dev", NOTES], ["--engine", "rules"]):
        status, _, message = cli("train", NOTES, "-o", "mine", *forgetful)
        assert (status, "already holds a model" in message) == (1, True)
    train(NOTES, "--model", "mine", "--engine", "rules", "-o", "mine")
    assert network_fingerprint(Path("mine")) == weights
    train(NOTES, "--model", "mine", "--epochs", 1, "-o", "mine")
    with pytest.raises(antecede.ModelError, match="fitted to another encoder"):
        antecede.Resolver("rules", model="mine")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--device", "abacus"], "cannot use the device"),
        (["--window", 4000], "reads at most 472 pieces"),
        (["--teacher", "default"], "go together"),
        (["--epochs", 0], "needs dev data"),
        (["--prune", 0.2], "--prune needs --unlabelled"),
        (["--prune", 0.2, "--unlabelled", NOTES, "--engine", "rules"], "needs --engine neural"),
    ],
)
def test_bad_options_are_refused_and_leave_nothing(cli, options, message):
    status, _, messages = cli("train", NOTES, *options, "-o", "no")
    assert (status, message in messages, Path("no").exists()) == (1, True, False)


def test_teachers_links_are_summed_over_their_entities():
    from antecede.training.neural.losses.teachers import entity_choices

    # Mentions 0 and 1 are one entity and 2 is another, so mention 3 has two choices.
    anaphors, antecedents = torch.tensor([[1, 2, 2, 3, 3, 3], [0, 0, 1, 0, 1, 2]])
    probabilities, new = torch.tensor([0.9, 0.1, 0.1, 0.3, 0.3, 0.4]), torch.tensor([1, 0.1, 0.8, 0])
    choice_of, choosers = entity_choices(probabilities, new, anaphors, antecedents)
    assert (choice_of.tolist(), choosers.tolist()) == ([0, 1, 1, 2, 2, 3], [1, 2, 3, 3])
