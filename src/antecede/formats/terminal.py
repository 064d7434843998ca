"""Chains and explanations as text for a person to read."""

from collections.abc import Sequence

from antecede.formats.controls import printable
from antecede.resolved.explanation import Explanation
from antecede.resolved.parts import Entity, Mention
from antecede.resolved.text import ResolvedText
from antecede.rewriting.reasons import Skipped
from antecede.viewer.marks import nest

_COLOURS = (36, 33, 35, 32, 34, 31, 96, 93, 95, 92, 94, 91)
_MENTIONS_LISTED = 12
_CHARACTERS_SHOWN = 60
_LEAST_RIVAL = 0.005  # a smaller probability would be shown as 0%


def show_heading(name: str) -> str:
    """A line that names a document."""
    return f"# {printable(' '.join(name.splitlines()))}\n"


def show_chains(document: ResolvedText, entities: list[Entity], colour: bool) -> str:
    """The text with its mentions in brackets, then a line for each entity.

    Args:
        document: What to show.
        entities: Those of its entities to mark and list.
        colour: Give each entity a colour, with a terminal's escape codes.
    """
    lines = [_marked_text(document, entities, colour).rstrip(), ""]
    lines += [_entity_line(entity, colour) for entity in entities]
    return "\n".join(lines).rstrip() + "\n"


def show_skipped(skipped: Sequence[Skipped]) -> str:
    """A line for each pronoun that was left alone: its offsets, its reason, and the name that it might have had."""
    lines = []
    for each in skipped:
        guess = "" if each.name is None else f" ({_one_line(each.name)}, confidence {each.confidence:.2f})"
        lines.append(f'{each.start}:{each.end} "{_one_line(each.text)}": {each.reason}{guess}\n')
    return "".join(lines) or "No pronoun is left alone.\n"


def show_explanation(document: ResolvedText, explanation: Explanation) -> str:
    """A mention's link, then any constraint that decided, the evidence in words, the rivals and the codes."""
    mention, antecedent = explanation.mention, explanation.antecedent
    outcome = f"-> {_quoted(antecedent)}" if antecedent else "opens an entity"
    name = _one_line(document.entity_of(mention).name)
    lines = [f"{_quoted(mention)} {outcome} ({name}), confidence {mention.confidence:.2f}"]
    if explanation.constraint is not None:
        line = f'  decided by the constraint "{_one_line(explanation.constraint)}"'
        if explanation.overruled is not None:
            line += f", which ruled out {_quoted(explanation.overruled)}"
        lines += [line, f"    {printable(explanation.constraint_in_words or '')}"]
    if explanation.evidence and not antecedent:
        lines.append("  evidence on the best candidate:")
    lines += [f"  {weight:+6.2f}  {printable(phrase)}" for phrase, weight in explanation.evidence_in_words]
    for other, probability in explanation.rivals:
        if other is not None and probability >= _LEAST_RIVAL:
            lines.append(f"  rival: {_one_line(document.entity_of(other).name)} ({_quoted(other)}), {probability:.0%}")
    if explanation.evidence:
        lines.append(
            "  codes: " + "; ".join(f"{printable(code)} {weight:+.2f}" for code, weight in explanation.evidence)
        )
    return "\n".join(lines) + "\n\n"


def _marked_text(document: ResolvedText, entities: list[Entity], colour: bool) -> str:
    shown = {entity.id for entity in entities}
    mentions = (mention for mention in document.all_mentions if mention.entity_id in shown)
    parts = []
    open_entities: list[int | None] = [None]
    for event in nest(document.text, mentions):
        if event[0] == "text":
            parts.append(printable(event[1]))
        elif event[0] == "open":
            open_entities.append(event[1].entity_id)
            parts.append(_paint(open_entities[-1], colour) + "[")
        else:
            closed = open_entities.pop()
            parts.append(f"]{closed}{_paint(open_entities[-1], colour)}")
    return "".join(parts)


def _entity_line(entity: Entity, colour: bool) -> str:
    mentions = [_one_line(mention.text) for mention in entity.mentions[:_MENTIONS_LISTED]]
    if len(entity.mentions) > _MENTIONS_LISTED:
        mentions.append(f"and {len(entity.mentions) - _MENTIONS_LISTED} more")
    label = f"{_paint(entity.id, colour)}{entity.id} {_one_line(entity.name)}{_paint(None, colour)}"
    if entity.type:
        label += f" ({_one_line(entity.type)})"
    return f"{label}: {' | '.join(mentions)}"


def _paint(entity_id: int | None, colour: bool) -> str:
    """The escape code that turns to an entity's colour or, for None, back to the plain one."""
    if not colour:
        return ""
    if entity_id is None:
        return "\x1b[0m"
    return f"\x1b[{_COLOURS[entity_id % len(_COLOURS)]}m"


def _quoted(mention: Mention) -> str:
    return f'"{_one_line(mention.text)}" at {mention.start}'


def _one_line(text: str) -> str:
    line = printable(" ".join(text.split()))
    if len(line) > _CHARACTERS_SHOWN:
        return line[: _CHARACTERS_SHOWN - len("...")] + "..."
    return line
