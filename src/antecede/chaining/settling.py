"""What the constraints still ask for once a chainer is done, whichever it was."""

from antecede.chaining.chains import REQUIRED_LOG_ODDS, Chains
from antecede.chaining.constraints import FORBIDDEN, KNOWN_ENTITY, NARRATOR
from antecede.chaining.constraints.known import possible_referents, referents
from antecede.chaining.joining_known import likely_known
from antecede.english.categories import Level
from antecede.known.entity import Known

_SHARED_NAME, _SHARED_NAME_LOG_ODDS = "the only known bearer", 1.5


def settle(chains: Chains) -> None:
    """Join the entities that constraints equate."""
    for one, other, constraint in chains.constraints.equated:
        if not _have_other_names(chains, one, other):
            _join(chains, one, other, REQUIRED_LOG_ODDS, constraint, tolerance=FORBIDDEN)
    if chains.analysis.knowledge is None:
        return
    _restore_displaced_links(chains)
    _join_shared_names(chains)
    for mention, known, reason in list(likely_known(chains)):
        _join(chains, mention, known, _SHARED_NAME_LOG_ODDS, reason, tolerance=FORBIDDEN)


def note_known(chains: Chains) -> None:
    """Record which of the finished entities the caller knows of."""
    if chains.analysis.knowledge is not None:
        chains.known = {chains.entity_of[mention]: known for mention, known in referents(chains.analysis).items()}


def _restore_displaced_links(chains: Chains) -> None:
    """A forced link takes the place of the scores' own, as that of "Ana" to "a pilot" in "a pilot, Ana". Both hold."""
    known = referents(chains.analysis)
    for mention in known:
        link = chains.links[mention]
        if link.constraint in (KNOWN_ENTITY, NARRATOR) and link.candidates:
            favourite, score = link.candidates[0]
            if score > 0 and not _have_other_names(chains, mention, favourite):
                _join(chains, mention, favourite, score, None)


def _join_shared_names(chains: Chains) -> None:
    """A name that several known entities share is the one of them that the text otherwise mentions."""
    present: dict[Known, int] = {known: mention for mention, known in referents(chains.analysis).items()}
    for mention, possible in possible_referents(chains.analysis).items():
        if len(possible) > 1:
            bearers = [each for known, each in present.items() if known in possible]
            if len(bearers) == 1:
                _join(chains, mention, bearers[0], _SHARED_NAME_LOG_ODDS, _SHARED_NAME)


def _have_other_names(chains: Chains, one: int, other: int) -> bool:
    """Whether both mentions' entities have names, and these share no word."""
    if chains.entity_of[one] == chains.entity_of[other]:
        return False
    analysis = chains.analysis
    words: list[set[str]] = []
    for members in sorted((chains.members[chains.entity_of[each]] for each in (one, other)), key=len):
        names = (analysis.spelling.names[each] for each in members if analysis.mentions.level[each] == Level.NAME)
        words.append({word for name in names if name for word in name.words})
        if not words[-1]:
            return False
    return words[0].isdisjoint(words[1])


def _join(chains: Chains, one: int, other: int, log_odds: float, reason: str | None, tolerance: float = 0.0) -> None:
    """Merge two mentions' entities, unless that is forbidden or its penalty exceeds the tolerance."""
    earlier, later = sorted((chains.entity_of[one], chains.entity_of[other]))
    if earlier == later:
        return
    objection = chains.constraints.against_merging(earlier, later)
    if objection is None or objection.penalty < tolerance:
        own = one if chains.entity_of[one] == earlier else other
        antecedent = own if own < later else max(each for each in chains.members[earlier] if each < later)
        chains.merge(antecedent, later, log_odds, reason)
