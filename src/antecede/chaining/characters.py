"""A second pass over whole chains, which keeps a character one entity from the first chapter to the last."""

from collections import Counter, defaultdict

from antecede.analysis.lexicon import GENDERED_TITLES
from antecede.chaining.chains import Chains
from antecede.chaining.personal_names import Name, short_forms, untitled
from antecede.chaining.profiles import Profile, Profiles

_SAME_NAME, _ALIAS = 3.0, 1.5  # log-odds given to the links that this pass makes
_MOST_FORMS = 50
_DOMINANCE = 4  # a short name stands for the one of its full forms that is used this many times as often


def join_characters(chains: Chains, profiles: Profiles) -> None:
    """Join the chains that go mainly by the same name, then those whose names shorten the same full name."""
    bearers: dict[Name, list[int]] = defaultdict(list)
    holders: dict[Name, Counter[int]] = defaultdict(Counter)
    for entity, profile in profiles.of.items():
        if profile.names:
            bearers[untitled(profile.main_name)].append(entity)
        for name, count in profile.names.items():
            holders[name][entity] += count
    for entities in bearers.values():
        entities.sort(key=lambda entity: -len(chains.members[entity]))
        _gather(chains, profiles, entities)

    full_forms: dict[Name, list[Name]] = defaultdict(list)
    for name in holders:
        for short in dict.fromkeys([name, *short_forms(name)] if len(name[1]) > 1 else short_forms(name)):
            full_forms[short].append(name)
    for name, [entity, *_] in bearers.items():
        uses: Counter[int] = Counter()
        for full in full_forms[name][:_MOST_FORMS]:
            home = chains.entity_of[holders[full].most_common(1)[0][0]]
            if home == chains.entity_of[entity] or _compatible(chains, profiles, entity, home):
                uses[home] += holders[full].total()
        (home, most), (_, next_most) = [*uses.most_common(2), (0, 0), (0, 0)][:2]
        if most and most >= _DOMINANCE * next_most:
            _join(chains, profiles, entity, home, _ALIAS)


def _gather(chains: Chains, profiles: Profiles, entities: list[int]) -> None:
    """Each entity joins the first before it that it can be."""
    distinct: list[int] = []
    for entity in entities:
        twin = next((other for other in distinct[:4] if _compatible(chains, profiles, other, entity)), None)
        if twin is None:
            distinct.append(entity)
        else:
            _join(chains, profiles, twin, entity, _SAME_NAME)


def _compatible(chains: Chains, profiles: Profiles, one: int, other: int) -> bool:
    first, second = (profiles.of[chains.entity_of[entity]] for entity in (one, other))
    if first.party != second.party and min(first.party, second.party) >= 0:
        return False
    if len({_gender(first), _gender(second)} - {0}) > 1:
        return False
    if first.main_name == second.main_name:
        return True
    return not any(profiles.names.conflict(a, b) for a in first.usual_names(0.4) for b in second.usual_names(0.4))


def _gender(profile: Profile) -> int:
    return GENDERED_TITLES.get(profile.main_name[0], profile.gender)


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
