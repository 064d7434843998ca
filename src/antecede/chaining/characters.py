"""A second pass over whole chains, which keeps a character one entity from the first chapter to the last."""

from collections import defaultdict

from antecede.analysis.lexicon import GENDERED_TITLES
from antecede.chaining.chains import Chains
from antecede.chaining.personal_names import Name, short_forms
from antecede.chaining.profiles import Profiles

_SAME_NAME, _ALIAS = 3.0, 1.5  # log-odds given to the links that this pass makes
_DOMINANCE = 4  # a short name goes to the one of its possible bearers who is named this many times as often


def join_characters(chains: Chains, profiles: Profiles) -> None:
    """Join the chains that go mainly by the same name, then those whose name shortens just one other's."""
    bearers: dict[Name, list[int]] = defaultdict(list)
    for entity, profile in profiles.of.items():
        if profile.names:
            bearers[max(profile.names, key=lambda name: (profile.names[name], len(name[1])))].append(entity)
    for entities in bearers.values():
        distinct: list[int] = []
        for entity in sorted(entities, key=lambda entity: -len(chains.members[entity])):
            twin = next((other for other in distinct[:4] if _compatible(chains, profiles, other, entity)), None)
            if twin is None:
                distinct.append(entity)
            else:
                _join(chains, profiles, twin, entity, _SAME_NAME)
    fuller: dict[Name, set[int]] = defaultdict(set)
    for entity in chains.members:
        for name in profiles.of[entity].names:
            for short in short_forms(name):
                fuller[short].add(entity)
    for name, entities in bearers.items():
        entity = max((chains.entity_of[each] for each in entities), key=lambda each: len(chains.members[each]))
        others = {chains.entity_of[other] for other in fuller.get(name, ())}
        gender = GENDERED_TITLES.get(name[0])
        others = {other for other in others if not gender or profiles.of[other].gender in (gender, 0)}
        possible = [other for other in others if other == entity or _compatible(chains, profiles, entity, other)]
        counts = sorted(((_times_named(profiles, other, name), other) for other in possible), reverse=True)
        if counts and counts[0][1] != entity and (len(counts) == 1 or counts[0][0] >= _DOMINANCE * counts[1][0]):
            _join(chains, profiles, entity, counts[0][1], _ALIAS)


def _times_named(profiles: Profiles, entity: int, short: Name) -> int:
    return sum(count for name, count in profiles.of[entity].names.items() if short in short_forms(name))


def _compatible(chains: Chains, profiles: Profiles, one: int, other: int) -> bool:
    first, second = (profiles.of[chains.entity_of[entity]] for entity in (one, other))
    if first.party != second.party and min(first.party, second.party) >= 0:
        return False
    usual = [
        [name for name, count in profile.names.items() if 5 * count >= max(profile.names.values())]
        for profile in (first, second)
    ]
    titled = {GENDERED_TITLES[title] for names in usual for title, _ in names if title in GENDERED_TITLES}
    if len({first.gender, second.gender, *titled} - {0}) > 1:
        return False
    return not any(profiles.names.conflict(a, b) for a in usual[0] for b in usual[1])


def _join(chains: Chains, profiles: Profiles, one: int, other: int, log_odds: float) -> None:
    one, other = sorted((chains.entity_of[one], chains.entity_of[other]))
    if one == other:
        return
    named = next(mention for mention in chains.members[one] if profiles.names.of[mention])
    chains.merge(named, other, log_odds)
    kept, absorbed = profiles.of[one], profiles.of[other]
    kept.genders = [mine + theirs for mine, theirs in zip(kept.genders, absorbed.genders, strict=True)]
    kept.party = max(kept.party, absorbed.party)
    for name, count in absorbed.names.items():
        kept.names[name] = kept.names.get(name, 0) + count
