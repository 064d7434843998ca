"""From chains to a resolved text."""

from antecede.assembly.entities import build_entities, entity_ids, kept_entities
from antecede.assembly.explanations import ReasonFinder, mention_records
from antecede.assembly.mentions import build_mentions
from antecede.assembly.quotations import build_quotations
from antecede.assembly.wording import Occurrence
from antecede.chaining.chains import Chains
from antecede.chaining.scorer import Scorer
from antecede.models.schemes import Confidence
from antecede.resolved.text import ResolvedText, Setup


def assemble(
    text: str, chains: Chains, scorer: Scorer, setup: Setup, confidence: Confidence, singleton_threshold: float
) -> ResolvedText:
    """Gather a text's chains into its result.

    Args:
        text: The caller's text.
        chains: What an engine made of it.
        scorer: That engine's scorer, which gives the evidence if it is asked for later.
        setup: The settings to record.
        confidence: The engine's calibration.
        singleton_threshold: How likely a span must be to count as a mention if nothing links to it.
    """
    members = kept_entities(chains, singleton_threshold)
    ids = entity_ids(chains, members)
    kept = [mention for mention, entity in enumerate(chains.entity_of) if entity in members]
    mentions = build_mentions(text, chains, kept, ids, confidence)
    records = mention_records(chains, kept)
    occurrences = {row: Occurrence(mentions[row], record) for row, record in zip(kept, records, strict=True)}
    entities = build_entities(text, chains, members, ids, occurrences)
    return ResolvedText(
        text=text,
        all_entities=[entities[entity] for entity in members],
        quotations=build_quotations(text, chains, entities, mentions),
        syntax=chains.analysis.syntax,
        records=records,
        setup=setup._replace(name_weights=tuple(confidence.name_weights.items())),
        find_reasons=ReasonFinder(chains.analysis, scorer, kept, records),
    )
