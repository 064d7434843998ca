"""Which of a conversation's referents a name is. A name is looked up whole, so namesakes stay apart."""

from collections.abc import Collection, Sequence

from antecede.conversation.state import UNENTERED, Referent, State
from antecede.english.names import ProperName, are_variants, comparable, is_short_for, parse_proper_name
from antecede.resolved.parts import Entity

_PRONOUN_OF: dict[str | None, str] = {"masculine": "he", "feminine": "she", "neuter": "it"}
_SHORT = "~"  # marks a person's short name, which a place or a firm may have as its whole name
_SURE = 0.9  # of the link that joins two unlike names of a thing
_LIKELY = 0.5  # of the link that names what was only described


class Register:
    """Finds one turn's referents by id and by name, and enters new ones in the state."""

    def __init__(self, state: State) -> None:
        self._state = state
        self.by_id = {referent.id: referent for referent in state.referents}
        self._named_here: set[int] = set()

    def new(self, name: str) -> Referent:
        """A referent that has not come up before."""
        return self.enter(Referent(UNENTERED, name))

    def enter(self, referent: Referent) -> Referent:
        """Give an id to a referent that was only a possibility so far."""
        referent.id = self._state.new_id()
        self._state.referents.append(referent)
        self.by_id[referent.id] = referent
        return referent

    def fixed(self, entity: Entity) -> Referent:
        """The referent of an entity that the caller knows of. Its key alone tells, since two may share any name."""
        spelling = name_key(entity.name) if entity.key is None else f"<key {entity.key!r}>"
        referent = self._look_up(spelling) or self.new(entity.name)
        referent.name, referent.is_named, referent.key = entity.name, True, entity.key
        referent.type, referent.pronoun = entity.type, _PRONOUN_OF.get(entity.gender, referent.pronoun)
        self._state.remember_name(spelling, referent)
        return referent

    def speaker(self, name: str) -> Referent:
        """The referent of someone who takes part."""
        referent = self._look_up(name_key(name)) or self.new(name)
        referent.is_named, referent.type = True, "person"
        self._state.remember_name(name_key(name), referent)
        return referent

    def named(self, name: ProperName, linked: Sequence[Referent], confidence: float, seen: Collection[int]) -> Referent:
        """The referent of a name, which takes that name if it is fuller than its own.

        Args:
            name: As a mention has it.
            linked: The referents of the earlier mentions in the mention's chain, the latest first.
            confidence: Of the mention's link.
            seen: The ids of the referents that the engine has read of, and could have linked the mention to.
        """
        spelling = name_key(name.text)
        choice = next((each for each in linked if _can_bear(each, name, confidence)), None)
        bearer = (self._look_up(_SHORT + spelling) if name.is_personal else None) or self._look_up(spelling)
        if bearer and name_key(bearer.name) != spelling:
            # A short form goes to its latest bearer, unless the engine had a title or this very turn to go by.
            engine_knows = bearer.id in seen if name.title else choice is not None and choice.id in self._named_here
            if engine_knows or not _can_bear(bearer, name, _SURE):
                bearer = None
        referent = bearer or choice or self.new(name.text)
        self._named_here.add(referent.id)
        is_respelled = referent.phrase is None and name_key(referent.name) == spelling
        if not referent.is_named or is_respelled or _is_fuller(name, referent):
            referent.name, referent.is_named, referent.phrase = name.text, True, None
        spellings = [name_key(referent.name)]
        if spelling not in spellings:
            spellings.append(_SHORT + spelling if name.is_personal else spelling)
        if name.is_personal and name.given:
            spellings.append(_SHORT + name.surname)
        for each in spellings:
            self._state.remember_name(each, referent)
        return referent

    def _look_up(self, spelling: str) -> Referent | None:
        """The latest bearer of a name, brought back within reach if it had been forgotten."""
        if spelling not in self._state.names:
            return None
        referent_id, full_name = self._state.names[spelling]
        if referent_id not in self.by_id:
            self.by_id[referent_id] = Referent(referent_id, full_name, is_named=True)
            self._state.referents.append(self.by_id[referent_id])
        return self.by_id[referent_id]


def name_key(name: str) -> str:
    """What the spellings of one name share."""
    words = comparable(name)
    return " ".join(words[1:] if len(words) > 1 and words[0] == "the" else words) or name


def _own_name(referent: Referent, like: ProperName) -> ProperName | None:
    return parse_proper_name(referent.name, "person" if like.is_personal else None)


def _can_bear(referent: Referent, name: ProperName, confidence: float) -> bool:
    """Whether a name can be a referent's, given a link between them that is this likely."""
    own = _own_name(referent, name) if referent.is_named else None
    if own is None:
        return confidence >= _LIKELY
    return are_variants(own, name) or (confidence >= _SURE and not name.is_personal)


def _is_fuller(name: ProperName, referent: Referent) -> bool:
    own = _own_name(referent, name)
    if own is None or referent.key is not None:
        return False
    return len(name.words) > len(own.words) and is_short_for(own, name) and name.is_personal
