import json
import shutil
from pathlib import Path

from helpers import STORY

import antecede
from antecede.classical import BaselineModel
from antecede.config import MODEL_FORMAT, Scheme

FORMAT_1 = Path(__file__).parent / "data" / "rules-gum.format1.json"


def test_a_calibration_of_format_1_keeps_its_weights(tmp_path):
    old, read = json.loads(FORMAT_1.read_text())["confidence"]["weights"], BaselineModel.read(FORMAT_1)
    assert read.format == MODEL_FORMAT
    assert read.confidence.weights == {kind: [*row[:5], 0, 0, 0, row[5]] for kind, row in old.items()}
    shutil.copy(FORMAT_1, tmp_path / "rules-gum.json")
    assert antecede.Resolver("rules", model=tmp_path, singletons=True)(STORY).entities


def test_a_scheme_of_format_1_keeps_the_bias_that_it_was_tuned_under():
    assert Scheme.model_validate({"types": [], "new_entity_bias": 0.5}).new_pronoun_bias == -4
