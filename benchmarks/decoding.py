"""The tables of docs/recipe.md that need no training: chainers and evidence, scored on dev."""

from itertools import chain
from unittest.mock import patch

from common import DEV_HEADINGS, DEV_SETS, analysed, headline, parser, publish

from antecede import Resolver
from antecede.engines.loading import NEURAL_PAIRINGS
from antecede.engines.neural import entity_ranking
from antecede.engines.neural.scorer import NeuralScorer

PAGE = "recipe.md"
EVIDENCE = {
    "Alias and acronym": "alias acronym",
    "Same words": "exact_match same_lemma same_text shared_words last_repetition anaphor_repeats antecedent_repeats",
    "Agreement": "number_agreement gender_agreement same_type",
    "Apposition and copula": "appositive copula",
    "Speaker and quotation": "speaker participant anaphor_voice antecedent_voice",
    "Role, clause and binding": "anaphor_role antecedent_role co_arguments binding clause",
}


def row(name, sets):
    return name, *chain(*map(headline, sets))


def chainers(sets):
    rows = [row("Entity ranking (shipped)", sets)]
    with patch.object(entity_ranking, "_CONSIDERED", 1):
        rows.append(row("The best antecedent alone", sets))
    for title, chainer in [("Greedy-Chain", "greedy"), ("First choice", "first"), ("Hill climbing", "partition")]:
        engines = [Resolver(f"neural+{chainer}", scheme=dev.corpus.scheme).engine for dev in sets]
        rows.append((f"{title}, `neural+{chainer}`", *chain(*map(headline, sets, engines))))
    publish(PAGE, "chainers", ["Chainer", *DEV_HEADINGS], rows)


def shifts(sets):
    """Prints GUM's and LitBank's F1 for each shift, from which `NEURAL_PAIRINGS` is chosen."""
    for chainer, pairing in NEURAL_PAIRINGS.items():
        for shift in (-0.5, 0.0, 0.5, 1.0, 1.5):
            with patch.object(pairing, "shift", shift):
                engines = [Resolver(f"neural+{chainer}", scheme=dev.corpus.scheme).engine for dev in sets[:2]]
                print(chainer, shift, *(f"{value:.1f}" for value in chain(*map(headline, sets, engines))))


def evidence(sets):
    whole = NeuralScorer.evidence

    def blinded(scorer, pairs, names):
        table = whole(scorer, pairs)
        table[[scorer.columns.index(name) for name in names]] = 0
        return table

    rows = []
    for group, names in EVIDENCE.items():
        with patch.object(NeuralScorer, "evidence", lambda scorer, pairs, n=names: blinded(scorer, pairs, n.split())):
            rows.append(row(group, sets[:3]))
    publish(PAGE, "evidence", ["Hidden from the scorer", *DEV_HEADINGS[:3]], rows)


if __name__ == "__main__":
    data = parser(__doc__).parse_args().data
    dev_sets = [analysed(data, *each, "dev") for each in DEV_SETS]
    shifts(dev_sets)
    chainers(dev_sets)
    evidence(dev_sets)
