"""A file of corrections as partial annotation: what its author vouched for, and nothing that a model guessed."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from antecede.arrays import Span
from antecede.corpora.annotation import (
    AnnotatedEntity,
    AnnotatedMention,
    AnnotatedText,
    Coverage,
    JudgedLink,
    Judgements,
    Verdict,
)
from antecede.corrections.files import CORRECTIONS_FORMAT
from antecede.errors import InputError, check_choice
from antecede.models.schemes import SCHEMES
from antecede.resolved.corrections import Anchor, Correction


def is_corrections(record: dict[str, Any]) -> bool:
    """Whether a JSON object is a file of corrections."""
    return "format" in record and isinstance(record.get("corrections"), list) and "text" not in record


def from_corrections(record: dict[str, Any], path: Path) -> list[AnnotatedText]:
    """A document for each text of the file that has corrections.

    Raises:
        ValueError: The file lacks a text, or a correction is malformed or does not fit its text.
    """
    if record["format"] > CORRECTIONS_FORMAT:
        raise ValueError(f"it has format {record['format']}, and this release reads {CORRECTIONS_FORMAT}: upgrade")
    entries = {None if each.get("id") is None else str(each["id"]): each for each in record.get("documents", [])}
    replays: dict[str | None, _Replay] = {}
    for number, fields in enumerate(record["corrections"], 1):
        id = None if fields.get("document") is None else str(fields["document"])
        if len(entries) == 1 and None in (id, *entries):
            [id] = entries
        if id not in entries:
            raise ValueError(
                f"the text of correction {number} is not among its `documents`: "
                "save the corrections from the page, or with their text"
            )
        try:
            correction = Correction.from_dict({key: value for key, value in fields.items() if key != "document"})
            replays.setdefault(id, _Replay(entries[id]["text"])).apply(correction)
        except InputError as error:
            raise ValueError(f"correction {number}: {error}") from error
    documents = []
    for id, replay in replays.items():
        if (scheme := entries[id].get("scheme")) is not None:
            check_choice("scheme", scheme, SCHEMES)
        entities, judgements = replay.result()
        name = path.stem if id is None else id
        documents.append(
            AnnotatedText(name, replay.text, entities, coverage=Coverage.JUDGED, judgements=judgements, scheme=scheme)
        )
    return documents


@dataclass
class _Replay:
    """Goes through one text's corrections in order, since a later one may take back an earlier one.

    It never looks at a model's chains. A correction names a whole entity, but vouches only for the mention by which
    it names it.
    """

    text: str
    mentions: dict[Span, AnnotatedMention] = field(default_factory=dict)
    groups: dict[Span, int] = field(default_factory=dict)  # mentions with one number are known to corefer
    links: list[JudgedLink] = field(default_factory=list)
    first_mentions: dict[Span, Verdict] = field(default_factory=dict)
    spans: dict[Span, bool] = field(default_factory=dict)
    speakers: dict[Span, Span | None] = field(default_factory=dict)
    _numbers: "count[int]" = field(default_factory=count)

    def apply(self, correction: Correction) -> None:
        places: dict[str, Any] = {name: getattr(correction, name) for name in correction.places}
        for anchor in filter(None, places.values()):
            self._check(anchor)
        match correction.kind:
            case "merge":
                self._link(places["entity"], places["into"], "corrected")
            case "move":
                self._move(places["mention"], places["to"])
                if former := places.get("away_from"):
                    self.links.append(JudgedLink(self._enter(places["mention"]), self._enter(former), "rejected"))
            case "confirm" if places["to"] is None:
                self.first_mentions.setdefault(self._enter(places["mention"]), "confirmed")
            case "confirm":
                self._link(places["mention"], places["to"], "confirmed")
            case "add":
                self._add(places["span"], places["to"])
            case "remove":
                self._detach(span := places["mention"][:2])
                self.mentions.pop(span, None)
                self.links = [link for link in self.links if span not in link[:2]]
                self.spans[span] = False
            case "speaker":
                self.speakers[places["quotation"][:2]] = places["speaker"] and self._enter(places["speaker"])

    def _check(self, anchor: Anchor) -> None:
        if anchor.end > len(self.text) or anchor.text not in (None, self.text[anchor.start : anchor.end]):
            raise InputError(f"the text does not have {anchor.text or 'a place'!r} at {anchor.start}; was it edited?")

    def _enter(self, anchor: Anchor) -> Span:
        span = anchor.start, anchor.end
        if anchor.head or span not in self.mentions:
            self.mentions[span] = AnnotatedMention((span,), head=anchor.head)
        self.groups.setdefault(span, next(self._numbers))
        if self.spans.get(span) is False:  # it was removed, and is a mention again
            del self.spans[span]
        return span

    def _link(self, mention: Anchor, other: Anchor, verdict: Verdict) -> None:
        link = JudgedLink(self._enter(mention), self._enter(other), verdict)
        absorbed, kept = self.groups[link.mention], self.groups[link.other]
        self.groups = {span: kept if group == absorbed else group for span, group in self.groups.items()}
        self.links.append(link)

    def _detach(self, span: Span) -> None:
        """What was said of a mention, or of the entity that it stood for, no longer holds. Its own rejections do."""
        self.groups.pop(span, None)
        self.first_mentions.pop(span, None)
        self.speakers = {quotation: speaker for quotation, speaker in self.speakers.items() if speaker != span}
        self.links = [
            link for link in self.links if span not in link[:2] or (link.verdict == "rejected" and link.mention == span)
        ]

    def _move(self, mention: Anchor, to: Anchor | None) -> None:
        if to is not None and to[:2] == mention[:2]:
            return
        self._detach(mention[:2])
        if to is None:
            self.first_mentions[self._enter(mention)] = "corrected"
        else:
            self._link(mention, to, "corrected")

    def _add(self, span: Anchor, to: Anchor | None) -> None:
        if to is not None:
            self._move(span, to)
        self.spans[self._enter(span)] = True

    def result(self) -> tuple[list[AnnotatedEntity], Judgements]:
        members: dict[int, list[Span]] = defaultdict(list)
        for span, group in sorted(self.groups.items()):
            members[group].append(span)
        entities = [
            AnnotatedEntity(str(number), [self.mentions[span] for span in spans])
            for number, spans in enumerate(members.values())
        ]
        links = {
            frozenset(link[:2]): link
            for link in self.links
            if link.mention != link.other
            and link.mention in self.groups
            and (self.groups[link.mention] == self.groups[link.other]) == link.corefer
        }
        firsts = {span: how for span, how in self.first_mentions.items() if members[self.groups[span]][0] == span}
        return entities, Judgements(list(links.values()), firsts, self.spans, self.speakers)
