"""The constraints as they stand on one text, while its chains grow."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from antecede.analysis.result import Analysis
from antecede.chaining.constraints.kinds import Agreement, Constraint, Equation, Exclusion, Requirement

_STRAY_SHARE = 0.1  # of a long chain's mentions, which may be in it by mistake and so cannot speak for it
_MOST_TRAITS = 24  # of one kind in one entity, so that a check takes constant time. The rarest makes room.


class Objection(NamedTuple):
    """What speaks against one link."""

    constraint: str  # the weightiest of those that object
    penalty: float  # of them all


class ConstraintState:
    """Reads the chains' own `entity_of` and `members`, and is told of each change to them."""

    def __init__(
        self,
        constraints: Sequence[Constraint],
        analysis: Analysis,
        entity_of: Sequence[int],
        members: Mapping[int, Sequence[int]],
    ) -> None:
        self._entity_of, self._members = entity_of, members
        self.required: dict[int, tuple[int, str]] = {}  # of a mention: its antecedent, and the constraint's name
        self.equated: list[tuple[int, int, str]] = []  # mentions whose entities are to be joined in the end
        self._excluded: dict[int, list[tuple[int, Exclusion]]] = {}
        # Of a mention: each agreement in which it has a trait, that trait, and every entity's counts of those.
        self._traits: dict[int, list[tuple[Agreement[Any], Any, dict[int, Counter[Any]]]]] = {}
        self._agreements: list[tuple[Agreement[Any], dict[int, Counter[Any]]]] = []
        self._stale: set[int] = set()  # entities whose traits are not counted yet
        for constraint in constraints:
            self._enter(constraint, analysis)
        mentions = analysis.mentions
        self._appositions = [
            [mentions.headed_by[word] for word in words if word in mentions.headed_by]
            for words in zip(mentions.apposed_to.tolist(), mentions.predicated_of.tolist(), strict=True)
        ]

    def _enter(self, constraint: Constraint, analysis: Analysis) -> None:
        if isinstance(constraint, Requirement):
            for mention, antecedent in constraint.antecedents(analysis).items():
                first_choice, _ = self.required.setdefault(mention, (antecedent, constraint.name))
                if first_choice != antecedent:
                    self.equated.append((mention, antecedent, constraint.name))
        elif isinstance(constraint, Equation):
            self.equated += [(one, other, constraint.name) for one, other in constraint.pairs(analysis)]
        elif isinstance(constraint, Exclusion):
            for one, other in constraint.pairs(analysis):
                self._excluded.setdefault(one, []).append((other, constraint))
                self._excluded.setdefault(other, []).append((one, constraint))
        else:
            shown: dict[int, Counter[Any]] = {}
            self._agreements.append((constraint, shown))
            for mention, trait in enumerate(constraint.traits(analysis)):
                if trait is not None:
                    self._traits.setdefault(mention, []).append((constraint, trait, shown))

    def against(self, mention: int, entity: int) -> Objection | None:
        """What speaks against the next mention's joining an entity."""
        if self._stale:
            self._catch_up(entity)
        objecting: list[Exclusion | Agreement[Any]] = [
            exclusion for other, exclusion in self._excluded.get(mention, ()) if self._is_in(other, entity)
        ]
        for agreement, trait, shown in self._traits.get(mention, ()):
            if entity in shown and agreement.clashes(trait, shown[entity]):
                objecting.append(agreement)
        # What the text itself equates, as in "Eric Blair, George Orwell", is one whatever its traits.
        if objecting and any(self._is_in(other, entity) for other in self._appositions[mention]):
            objecting = [each for each in objecting if isinstance(each, Agreement) and each.is_strict]
        return _objection(objecting)

    def is_barred(self, mention: int, entity: int) -> bool:
        """Whether a strict agreement keeps the next mention out of an entity."""
        return any(
            agreement.is_strict and entity in shown and agreement.clashes(trait, shown[entity])
            for agreement, trait, shown in self._traits.get(mention, ())
        )

    def against_merging(self, one: int, other: int, waived: Container[str] = ()) -> Objection | None:
        """What speaks against two entities' becoming one, but for the waived. Unless strict, most traits must clash."""
        self._catch_up(one, other)
        smaller, larger = sorted((one, other), key=lambda entity: len(self._members[entity]))
        members = self._members[smaller]
        objecting: list[Exclusion | Agreement[Any]] = [
            exclusion
            for mention in members
            for excluded, exclusion in self._excluded.get(mention, ())
            if self._is_in(excluded, larger)
        ]
        if len(objecting) < _STRAY_SHARE * len(members):
            objecting = []
        for agreement, shown in self._agreements:
            if smaller in shown and larger in shown and agreement.name not in waived:
                own, others = shown[smaller], shown[larger]
                clashing = sum(count for trait, count in own.items() if agreement.clashes(trait, others))
                if 2 * clashing > own.total() or (clashing and agreement.is_strict):
                    objecting.append(agreement)
        return _objection(objecting)

    def add(self, mention: int, entity: int) -> None:
        """Note that a mention has joined an entity."""
        for agreement, trait, shown in self._traits.get(mention, ()):
            counts = shown.get(entity)
            if counts is None:
                counts = shown[entity] = Counter()
            if len(counts) >= _MOST_TRAITS and trait not in counts and not agreement.is_strict:
                del counts[min(counts, key=counts.__getitem__)]
            counts[trait] += 1

    def merge(self, kept: int, absorbed: int) -> None:
        """Note that one entity has taken in another."""
        if kept in self._stale or absorbed in self._stale:
            self.recount((kept, absorbed), (kept,))
        for agreement, shown in self._agreements:
            if absorbed in shown:
                counts = shown.pop(absorbed) + shown.get(kept, Counter())
                shown[kept] = counts if agreement.is_strict else Counter(dict(counts.most_common(_MOST_TRAITS)))

    def recount(self, former: Iterable[int], entities: Iterable[int]) -> None:
        """Note that the mentions of some entities now make up others. Those are counted when next asked about."""
        for entity in former:
            self._stale.discard(entity)
            for _, shown in self._agreements:
                shown.pop(entity, None)
        self._stale.update(entities)

    def _catch_up(self, *entities: int) -> None:
        for entity in self._stale.intersection(entities):
            self._stale.remove(entity)
            for mention in self._members[entity]:
                self.add(mention, entity)

    def _is_in(self, mention: int, entity: int) -> bool:
        return mention < len(self._entity_of) and self._entity_of[mention] == entity


def _objection(objecting: Sequence[Exclusion | Agreement[Any]]) -> Objection | None:
    if not objecting:
        return None
    penalties = {constraint.name: constraint.penalty for constraint in objecting}
    return Objection(max(penalties, key=penalties.__getitem__), sum(penalties.values()))
