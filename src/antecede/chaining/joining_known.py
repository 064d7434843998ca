"""A second pass, which gives known entities the chains that go by a description or by a name that was not listed."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from antecede.chaining.chains import Chains
from antecede.chaining.constraints.known import referents
from antecede.english.categories import Level, Number
from antecede.english.names import Name, NameRelation, parse_name, personal_name, relate_people
from antecede.english.titles import TITLE_NOUNS
from antecede.known.entity import Known

_BY_TITLE, _BY_NAME = "the only known holder of the title", "the only known name that fits"
_MOST_BEARERS = 50  # compared with one name


def likely_known(chains: Chains) -> Iterator[tuple[int, int, str]]:
    """A mention of a chain that is no known entity yet, one of the only known entity that fits it, and the reason."""
    analysis = chains.analysis
    first_mentions: dict[Known, int] = {}
    for mention, known in referents(analysis).items():
        first_mentions.setdefault(known, mention)
    holders: dict[str, set[int]] = defaultdict(set)  # of a title
    bearers: dict[str, dict[int, list[Name]]] = defaultdict(dict)  # of a name's word
    for known, mention in first_mentions.items():
        names = [name for written in known.names if (name := personal_name(parse_name(written.lower().split())))]
        for name in names if analysis.mentions.predicted[mention].type == "person" else ():
            holders[name.title].add(mention)
            for word in name.words:
                bearers[word][mention] = names
    taken = {chains.entity_of[mention] for mention in first_mentions.values()}
    for entity, members in [(entity, list(members)) for entity, members in chains.members.items()]:
        if entity in taken:
            continue
        if name := _own_name(chains, members):
            fitting, reason = _fitting_bearers(name, bearers), _BY_NAME
        else:
            titles = TITLE_NOUNS.get(_usual_noun(chains, members), ())
            fitting, reason = {holder for title in titles for holder in holders[title]}, _BY_TITLE
        if len(fitting) == 1:
            yield entity, fitting.pop(), reason


def _own_name(chains: Chains, members: list[int]) -> Name | None:
    names = Counter(name for mention in members if (name := chains.analysis.spelling.personal_names[mention]))
    return max(names, key=names.__getitem__, default=None)


def _fitting_bearers(name: Name, bearers: dict[str, dict[int, list[Name]]]) -> set[int]:
    candidates = bearers[name.words[-1]] | bearers[name.words[0]]
    if len(candidates) > _MOST_BEARERS:
        return set()
    fitting = set()
    for mention, names in candidates.items():
        relations = {relate_people(name, other) for other in names}
        if NameRelation.CONFLICTING not in relations and max(relations) > NameRelation.CONFLICTING:
            fitting.add(mention)
    return fitting


def _usual_noun(chains: Chains, members: list[int]) -> str:
    """The commonest head among a chain's definite descriptions of one person: "doctor", of "the doctor"."""
    mentions, lower = chains.analysis.mentions, chains.analysis.syntax.words.lower
    nouns = Counter(
        lower[mentions.heads[mention]]
        for mention in members
        if mentions.level[mention] != Level.PRONOUN
        and mentions.number[mention] != Number.PLURAL
        and mentions.heads[mention] == mentions.predicted[mention].last
        and (lower[mentions.predicted[mention].first] == "the" or lower[mentions.heads[mention]].endswith("ship"))
    )
    return max(nouns, key=nouns.__getitem__, default="")
