"""What to call an entity: its fullest proper name, its aliases and its descriptions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from antecede.analysis.roles import subject_of_predicate
from antecede.assembly.descriptions import find_descriptions
from antecede.assembly.wording import Occurrence, Wording, WrittenName
from antecede.chaining.constraints.stated_aliases import STATED_ALIAS
from antecede.english.inflection import coordinated
from antecede.english.names import ProperName, are_variants, comparable, is_short_for, parse_proper_name
from antecede.resolved.parts import Entity
from antecede.resolved.text import CORRECTION

_RARE = 25  # a form that is used this many times less than the commonest is only an alias
_MOST_FORMS = 40  # of one entity's names, which are all compared with each other
_LIKELY = 0.5  # of the link that brings in another form of a thing's name
_SURE = 0.9  # of the link that brings in a name unlike the others
_REPEATED = 3  # uses of such a name, and it is no slip
_HABITUAL = 10  # uses of a personal name, which the whole text has then placed


@dataclass(eq=False)
class _Form:
    """One name, over all the mentions that use it."""

    name: ProperName
    start: int  # of its first use
    confidence: float  # of its first use, since the later ones link to that
    count: int = 0
    with_article: int = 0
    is_stated: bool = False  # the text or the caller says that it names this entity
    spellings: Counter[str] = field(default_factory=Counter)

    @property
    def text(self) -> str:
        spelling = max(self.spellings, key=self._merit)
        return f"the {spelling}" if 2 * self.with_article >= self.count else spelling

    def _merit(self, spelling: str) -> tuple[bool, bool, bool, int, int]:
        is_possessive = spelling.endswith(("'s", "’s"))
        uses = self.spellings[spelling]
        return not is_possessive, not spelling.islower(), not spelling.isupper(), uses, spelling.count(" ")


def with_names(wording: Wording, entity: Entity, occurrences: Sequence[Occurrence]) -> Entity:
    """The entity with the names and descriptions that its mentions give. A fixed name stays.

    Args:
        wording: Of the text.
        entity: With its type and its members.
        occurrences: Its mentions, in the order of the text.
    """
    names = [wording.name(occurrence, entity.type) for occurrence in occurrences]
    forms = _forms(entity, occurrences, names)
    if entity.is_name_fixed:
        counts = _counts_beside_fixed_name(entity, forms)
    elif forms:
        main = _fullest(forms)
        counts = {form.text: form.count for form in (main, *_aliases(main, forms))}
    else:
        name = _description(wording, entity, occurrences)
        descriptions = find_descriptions(wording, entity.type, occurrences, names) if len(occurrences) > 1 else ()
        others = tuple(each for each in descriptions if each != name)
        return replace(entity, name=name, aliases=(), is_named=False, name_counts=(), descriptions=others)
    name, *aliases = counts
    return replace(
        entity,
        name=name,
        aliases=tuple(aliases),
        is_named=True,
        name_counts=tuple(counts.items()),
        descriptions=find_descriptions(wording, entity.type, occurrences, names),
    )


def _forms(entity: Entity, occurrences: Sequence[Occurrence], names: Sequence[WrittenName | None]) -> list[_Form]:
    """The distinct names, the commonest first. Capitals, punctuation and an article make no difference."""
    forms: dict[tuple[str, ...], _Form] = {}
    previous: _Form | None = None
    for (mention, record), written in zip(occurrences, names, strict=True):
        if written is None:
            continue
        key = comparable(written.name.text.removesuffix("'s").removesuffix("’s"))
        if key not in forms:
            forms[key] = _Form(written.name, mention.start, mention.confidence)
        form = forms[key]
        form.count += 1
        form.with_article += written.has_article
        form.spellings[written.name.text] += 1
        if previous and (record.constraint == STATED_ALIAS or (written.name.is_acronym and written.is_in_brackets)):
            form.is_stated = previous.is_stated = True
        if record.constraint and record.constraint.startswith(CORRECTION):
            form.is_stated = True
        previous = form
    if entity.is_named:  # a corrected entity keeps the names that it had, while a mention still uses them
        earlier = {comparable(name.removeprefix("the ")) for name in (entity.name, *entity.aliases)}
        for key in earlier & forms.keys():
            forms[key].is_stated = True
    return sorted(forms.values(), key=lambda form: -form.count)[:_MOST_FORMS]


def _fullest(forms: list[_Form]) -> _Form:
    """The fullest form of the name that the entity most often goes by."""
    if len(forms) == 1:
        return forms[0]
    commonest = forms[0]
    frequent = [form for form in forms if _RARE * form.count >= commonest.count or commonest.name.is_acronym]

    def uses(form: _Form) -> int:
        return sum(other.count for other in forms if other is form or _expands(form, other))

    most_used = max(frequent, key=uses)
    return max((form for form in frequent if form is most_used or _expands(form, most_used)), key=_fullness)


def _fullness(form: _Form) -> tuple[bool, bool, int, bool, bool, int]:
    name = form.name
    has_own_given_name = bool(name.given) and name.title not in ("mrs", "lady")
    return not name.is_acronym, has_own_given_name, len(name.key), bool(name.suffix), bool(name.title), form.count


def _expands(full: _Form, short: _Form) -> bool:
    if short.name.is_acronym and not full.name.is_acronym and full.is_stated:
        return True
    return is_short_for(short.name, full.name) and _is_tied(full, short)


def _is_tied(one: _Form, other: _Form) -> bool:
    """Two things with like names are often two, as a firm and its product are, so their link has to be likely."""
    is_same_name = one.name.key == other.name.key or one.name.is_acronym or other.name.is_acronym
    if one.name.is_personal or is_same_name or (one.is_stated and other.is_stated):
        return True
    later = max(one, other, key=lambda form: form.start)
    return later.confidence >= _LIKELY or later.count >= _REPEATED


def _aliases(main: _Form, forms: list[_Form]) -> list[_Form]:
    """The other forms of the main name, and of those unlike it for which more than one doubtful link speaks."""
    others = [form for form in forms if form is not main]
    trusted = [main, *(form for form in others if form.is_stated or _is_well_attested(form, main))]
    return [form for form in others if any(form is each or _are_forms_of_one(form, each) for each in trusted)]


def _is_well_attested(form: _Form, main: _Form) -> bool:
    later = max(form, main, key=lambda each: each.start)
    is_habitual = form.name.is_personal and form.count >= _HABITUAL
    return is_habitual or (form.count >= _REPEATED and later.confidence >= _SURE)


def _are_forms_of_one(one: _Form, other: _Form) -> bool:
    return are_variants(one.name, other.name) and _is_tied(one, other)


def _counts_beside_fixed_name(entity: Entity, forms: list[_Form]) -> dict[str, int]:
    counts = {entity.name: 0}
    if not forms:
        return counts
    main = _fullest(forms)
    kept = [main, *_aliases(main, forms)]
    fixed = parse_proper_name(entity.name, entity.type)
    for form in forms:
        if comparable(form.text.removeprefix("the ")) == comparable(entity.name.removeprefix("the ")):
            counts[entity.name] += form.count
        elif form in kept or (fixed and are_variants(form.name, fixed)):
            counts[form.text] = form.count
    return counts


def _description(wording: Wording, entity: Entity, occurrences: Sequence[Occurrence]) -> str:
    """The first noun phrase that is no predicate, as "a doctor" is in "she is a doctor"; or else a pronoun."""
    nouns = [each for each in occurrences if each.mention.level != "pronoun"]
    if not nouns and entity.members:
        return coordinated([member.name for member in entity.members])
    telling = nouns or occurrences
    if len(telling) > 1:
        telling = [
            each for each in telling if subject_of_predicate(wording.syntax, each.record.root) is None
        ] or telling
    return wording.phrase(telling[0], entity.type)
