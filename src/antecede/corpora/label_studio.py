"""Label Studio's JSON: a task has a text, and results that are labelled regions and relations between them."""

import json
import re
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, NamedTuple
from xml.sax.saxutils import quoteattr

from antecede.arrays import Span
from antecede.corpora.annotation import AnnotatedEntity, AnnotatedMention, AnnotatedText, Origin
from antecede.corpora.identity import Identity, conll_name_field, conll_name_in
from antecede.corpora.labels import COREFERENCE, UNTYPED, names_coreference, type_named
from antecede.corpora.links import connect
from antecede.corpora.offsets import Shift, best_shift
from antecede.versions import RELEASE

ID_KEY = "document_id"  # in a task's data, since Label Studio gives each task an `id` of its own
_WORK_KEYS = ("annotations", "completions", "predictions")  # before 1.0, annotations were called completions
_WRITTEN_LABEL = re.compile(r'"labels": \[("(?:\\.|[^"\\])*")\]\}\}')  # a relation's is closed by one brace
_SPACE = re.compile(r"\s|\\n")  # a region's text has a line break as a backslash and an n


class _Region(NamedTuple):
    span: Span
    quoted: str | None
    label: str

    def is_misquoted(self, text: str, shift: Shift) -> bool:
        start, end = map(shift, self.span)
        if not 0 <= start < end <= len(text):
            return True
        return self.quoted is not None and _SPACE.sub("", self.quoted) != _SPACE.sub("", text[start:end])


def as_task(record: dict[str, Any]) -> dict[str, Any] | None:
    """The task that a record is, if it is one. An export to a storage has an annotation with its task inside."""
    if isinstance(record.get("task"), dict) and isinstance(record.get("result"), list):
        record = {**record["task"], "annotations": [record]}
    is_task = isinstance(record.get("data"), dict) and (
        any(key in record for key in _WORK_KEYS) or record.keys() <= {"data", "id", "meta"}
    )
    return record if is_task else None


def task_id(task: dict[str, Any]) -> Any:
    """The id that a task's text came with, or else the task's own. None if it has neither."""
    ids = (task["data"].get(ID_KEY), task["data"].get("id"), task.get("id"))
    return next((id for id in ids if id is not None), None)


def text_key(task: dict[str, Any]) -> str | None:
    """The field of a task's data that was labelled: `text` or, in an export, else its longest string."""
    strings = {key: value for key, value in task["data"].items() if isinstance(value, str) and key != ID_KEY}
    if "text" in strings:
        return "text"
    is_export = any(key in task for key in _WORK_KEYS)
    return max(strings, key=lambda key: len(strings[key]), default=None) if is_export else None


def from_task(task: dict[str, Any], fallback_id: str, *, is_response: bool = False) -> AnnotatedText:
    """The annotation of a task or, if nobody has finished one, its prediction.

    Args:
        task: As `as_task` gives it.
        fallback_id: For one that has no id.
        is_response: Take the prediction even if there is an annotation.
    """
    if (key := text_key(task)) is None:
        raise ValueError("the task's `data` has no text")
    text, id = task["data"][key], task_id(task)
    finished = [each for each in task.get("annotations") or task.get("completions") or [] if _is_finished(each)]
    predictions = [each for each in task.get("predictions") or [] if isinstance(each, dict)]  # or only their ids
    unread: set[str] = set()
    if finished and not (is_response and predictions):
        origin, work = Origin.ANNOTATED, _chosen(finished)
        if len(finished) > 1 and not work.get("ground_truth"):
            unread.add("annotations before a task's latest")
    else:
        origin, work = Origin.UNFINISHED, _chosen(predictions) if predictions else {"result": []}
        if finished:
            unread.add("annotations beside a response's predictions")
    entities = _entities(work["result"], text, unread)
    name = fallback_id if id is None else str(id)
    return AnnotatedText(name, text, entities, conll_name=conll_name_in(task["data"]), unread=unread, origin=origin)


def _is_finished(annotation: dict[str, Any]) -> bool:
    return not annotation.get("was_cancelled") and not annotation.get("skipped")


def _chosen(works: list[dict[str, Any]]) -> dict[str, Any]:
    """The one that is marked as ground truth, or else the latest."""

    def rank(work: dict[str, Any]) -> tuple[bool, str]:
        return bool(work.get("ground_truth")), str(work.get("updated_at") or work.get("created_at") or "")

    return sorted(works, key=rank)[-1]


def _entities(results: list[dict[str, Any]], text: str, unread: set[str]) -> list[AnnotatedEntity]:
    regions: dict[str, _Region] = {}
    links = []
    for number, result in enumerate(results):
        value = result.get("value") or {}
        if result["type"] == "relation":
            labels = result.get("labels") or [COREFERENCE]  # Label Studio draws a relation without a label
            if any(map(names_coreference, labels)):
                links.append((str(result["from_id"]), str(result["to_id"])))
            else:
                unread.update(f"relation {label}" for label in labels)
        elif result["type"] == "labels" and "startOffset" not in value:  # which regions of HTML and of dialogues have
            span = _offset(value["start"]), _offset(value["end"])
            region = _Region(span, value.get("text"), (value.get("labels") or [""])[0])
            regions.setdefault(str(result.get("id", f"result {number}")), region)
        else:
            unread.add(f"result {result['type']}")
    if missing := [id for link in links for id in link if id not in regions]:
        raise ValueError(f"a relation joins {missing[0]!r}, which is no labelled region of a `Text`")
    return connect(sorted(_mentions(regions, text), key=lambda item: item[1].span), links)


def _offset(value: Any) -> int:
    """A pass through a data frame may have made it 2.0, or "2"."""
    if not (match := re.fullmatch(r"([0-9]{1,9})(\.0)?", str(value))):
        raise ValueError(f"{value!r:.40} is not a region's offset")
    return int(match[1])


def _mentions(regions: dict[str, _Region], text: str) -> Iterable[tuple[str, AnnotatedMention]]:
    shift = best_shift(text, lambda shift: sum(region.is_misquoted(text, shift) for region in regions.values()))
    for id, region in regions.items():
        if region.is_misquoted(text, shift):
            raise ValueError(
                f"the task's text does not have {region.quoted or 'a region'!r} at {region.span[0]}; "
                "was it edited, or is it only a file's address?"
            )
        start, end = map(shift, region.span)
        if words := text[start:end].strip():  # a drag of the mouse often takes in a space
            start = text.index(words, start)
            end = start + len(words)
        yield id, AnnotatedMention(((start, end),), type=type_named(region.label))


def write_label_studio(document: AnnotatedText, stem: str) -> dict[str, str]:
    """One task's file, by name. A model's chains are a prediction, so that they never pass for someone's work."""
    regions: list[dict[str, Any]] = []
    relations = []
    for entity in document.entities:
        first = len(regions)
        for mention in sorted((each for each in entity.mentions if each.parts), key=lambda each: each.span):
            start, end = mention.span
            value = {"start": start, "end": end, "text": document.text[start:end], "labels": [mention.type or UNTYPED]}
            id = f"m{len(regions) + 1}"
            regions.append({"id": id, "from_name": "label", "to_name": "text", "type": "labels", "value": value})
        for earlier, later in pairwise(region["id"] for region in regions[first:]):
            relations.append(
                {"from_id": later, "to_id": earlier, "type": "relation", "direction": "right", "labels": [COREFERENCE]}
            )
    data = {"text": document.text, ID_KEY: document.id} | conll_name_field(document, Identity.plain(document.id))
    task: dict[str, Any] = {"data": data}
    if document.origin is Origin.ANNOTATED:
        task["annotations"] = [{"result": regions + relations}]
    else:
        task["predictions"] = [{"model_version": f"antecede {RELEASE}", "result": regions + relations}]
    return {f"{stem}.json": json.dumps(task) + "\n"}


def labels_in(content: str) -> set[str]:
    """The labels of the regions in a file that `write_label_studio` made."""
    return {json.loads(label) for label in _WRITTEN_LABEL.findall(content)}


def configuration(labels: Iterable[str]) -> str:
    """The labelling configuration under which our tasks open, with these labels for regions."""
    choices = "".join(f"    <Label value={quoteattr(label)}/>\n" for label in labels)
    return (
        "<View>\n"
        f'  <Relations>\n    <Relation value="{COREFERENCE}"/>\n  </Relations>\n'
        f'  <Labels name="label" toName="text">\n{choices}  </Labels>\n'
        '  <Text name="text" value="$text"/>\n'
        "</View>\n"
    )
