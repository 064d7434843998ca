"""A resolved text as versioned data for JSON, and back."""

from typing import Any

from antecede.analysis.syntax import Syntax
from antecede.english.words import Words
from antecede.errors import InputError
from antecede.resolved.corrections import Correction
from antecede.resolved.parts import Entity, Mention, Quotation
from antecede.resolved.text import Evidence, MentionRecord, ResolvedText, Setup, id_of
from antecede.versions import FORMAT

Data = dict[str, Any]
APPLIED = "applied_corrections"  # the key of those that a document has had, if any
_MENTION_KEYS = ("start", "end", "text", "level", "confidence", "head", "head_start", "head_end", "number")


def entity_data(entity: Entity) -> Data:
    """An entity with its mentions. Its members are given by id."""
    return {
        "id": entity.id,
        "name": entity.name,
        "type": entity.type,
        "aliases": list(entity.aliases),
        "is_named": entity.is_named,
        "name_counts": dict(entity.name_counts),
        "descriptions": list(entity.descriptions),
        **({"is_name_fixed": True} if entity.is_name_fixed else {}),
        "gender": entity.gender,
        **({} if entity.key is None else {"key": entity.key}),
        "members": [member.id for member in entity.members],
        "mentions": list(map(_mention_data, entity.mentions)),
    }


def _mention_data(mention: Mention) -> Data:
    return {
        "start": mention.start,
        "end": mention.end,
        "text": mention.text,
        "level": mention.level,
        "confidence": mention.confidence,
        "head": mention.head,
        "head_start": mention.head_start,
        "head_end": mention.head_end,
        "number": mention.number,
    }


def quotation_data(quotation: Quotation) -> Data:
    """A quotation's offsets, with the ids of its speaker and addressee, and the offsets of its attribution."""
    attribution = quotation.attribution
    return {
        "start": quotation.start,
        "end": quotation.end,
        "speaker": id_of(quotation.speaker),
        "addressee": id_of(quotation.addressee),
        "confidence": quotation.confidence,
        "attribution": attribution and [attribution.start, attribution.end],
        **({"inner": list(map(quotation_data, quotation.inner))} if quotation.inner else {}),
    }


def to_stored(resolved: ResolvedText, *, with_evidence: bool = True, only_to_write: bool = False) -> Data:
    """All of a resolved text.

    Args:
        resolved: What to store.
        with_evidence: Work out each link's evidence, which takes most of the time. If not, it is left empty.
        only_to_write: Leave pairs as the text's own tuples, which JSON writes as lists.
    """
    indexes = range(len(resolved.records))
    reasons = resolved.find_reasons(indexes) if with_evidence else [[] for _ in indexes]
    entities = [entity_data(entity) for entity in resolved.all_entities]
    mentions = [mention for entity in entities for mention in entity["mentions"]]
    mentions.sort(key=_place_in_text)
    for mention, record, evidence in zip(mentions, resolved.records, reasons, strict=True):
        _add_record(mention, record, evidence)
        if not only_to_write:
            mention["candidates"], mention["evidence"] = list(map(list, record.candidates)), list(map(list, evidence))
    return {
        "format": FORMAT,
        "text": resolved.text,
        **resolved.setup._asdict(),
        "name_weights": dict(resolved.setup.name_weights),
        "entities": entities,
        "quotations": [quotation_data(quotation) for quotation in resolved.quotations],
        "sentences": [[sentence.start, sentence.end] for sentence in resolved.sentences],
        "words": _syntax_data(resolved.syntax),
        **({APPLIED: [each.to_dict() for each in resolved.corrections]} if resolved.corrections else {}),
    }


def _place_in_text(mention: Data) -> tuple[int, int]:
    return mention["start"], -mention["end"]


def _add_record(mention: Data, record: MentionRecord, evidence: Evidence) -> None:
    mention["first"], mention["last"], mention["root"] = record.first, record.last, record.root
    mention["antecedent"], mention["candidates"], mention["evidence"] = record.antecedent, record.candidates, evidence
    if record.constraint is not None:
        mention["constraint"] = record.constraint
    if record.overruled is not None:
        mention["overruled"] = record.overruled


def _syntax_data(syntax: Syntax) -> Data:
    return {
        "start": syntax.words.starts,
        "end": syntax.words.ends,
        "form": syntax.words.forms,
        "gap": syntax.words.gaps,
        "upos": syntax.upos,
        "xpos": syntax.xpos,
        "features": syntax.features,
        "parent": syntax.parents,
        "relation": syntax.relations,
    }


def from_stored(data: Data) -> ResolvedText:
    """Load what `to_stored` gave.

    Raises:
        InputError: The data is incomplete, or comes from a newer release.
    """
    try:
        if data["format"] > FORMAT:
            raise InputError(
                f"the document has format {data['format']}, and this release reads {FORMAT}: upgrade Antecede"
            )
        return _load(data)
    except (LookupError, TypeError) as error:
        raise InputError(f"not a whole document, as `to_dict` and `--to json` write it: {error!r}") from error


def _load(data: Data) -> ResolvedText:
    text = data["text"]
    syntax = _load_syntax(data["words"], data["sentences"])
    entities = _load_entities(data["entities"])
    mentions = [mention for entity in data["entities"] for mention in entity["mentions"]]
    mentions.sort(key=_place_in_text)
    reasons = [[(name, weight) for name, weight in mention["evidence"]] for mention in mentions]
    return ResolvedText(
        text=text,
        all_entities=[entities[entity["id"]] for entity in data["entities"]],
        quotations=[_load_quotation(quotation, text, entities) for quotation in data["quotations"]],
        syntax=syntax,
        records=[_load_record(mention) for mention in mentions],
        setup=_load_setup(data),
        find_reasons=lambda indexes: [reasons[index] for index in indexes],
        corrections=tuple(Correction.from_dict(each) for each in data.get(APPLIED, ())),
    )


def _load_setup(data: Data) -> Setup:
    return Setup(
        engine=data["engine"],
        scheme=data["scheme"],
        singletons=data["singletons"],
        rewrite_threshold=data["rewrite_threshold"],
        name_weights=tuple(dict(data.get("name_weights", {})).items()),  # release 0.3.0 had none
    )


def _load_syntax(table: Data, sentences: list[list[int]]) -> Syntax:
    sentence_starts = {start for start, _ in sentences}
    return Syntax(
        words=Words(forms=table["form"], starts=table["start"], ends=table["end"], gaps=table["gap"]),
        opens_sentence=[start in sentence_starts for start in table["start"]],
        upos=table["upos"],
        xpos=table["xpos"],
        features=table["features"],
        parents=table["parent"],
        relations=table["relation"],
    )


def _load_entities(stored: list[Data]) -> dict[int, Entity]:
    entities: dict[int, Entity] = {}
    groups_last = sorted(stored, key=lambda data: bool(data["members"]))
    for data in groups_last:
        is_named = data["is_named"] if "is_named" in data else _has_name(data)
        entities[data["id"]] = Entity(
            id=data["id"],
            name=data["name"],
            type=data["type"],
            mentions=tuple(
                Mention(entity_id=data["id"], **{key: mention[key] for key in _MENTION_KEYS})
                for mention in data["mentions"]
            ),
            aliases=tuple(data["aliases"]),
            gender=data["gender"],
            members=tuple(entities[member] for member in data["members"]),
            key=data.get("key"),
            is_named=is_named,
            name_counts=_load_name_counts(data) if is_named else (),
            descriptions=tuple(data.get("descriptions", ())),
            is_name_fixed=data.get("is_name_fixed", False),
        )
    return entities


def _has_name(entity: Data) -> bool:
    """Release 0.3.0 did not store whether an entity is named."""
    return not entity["members"] and any(mention["level"] == "name" for mention in entity["mentions"])


def _load_name_counts(entity: Data) -> tuple[tuple[str, int], ...]:
    names = [entity["name"], *entity["aliases"]]
    if "name_counts" in entity:
        return tuple((name, entity["name_counts"].get(name, 0)) for name in names)
    # Release 0.3.0 stored no counts. Each mention counts for the longest name in it.
    counts = dict.fromkeys(names, 0)
    for mention in entity["mentions"]:
        written = " ".join(mention["text"].lower().split())
        if used := [name for name in names if name.lower() in written]:
            counts[max(used, key=len)] += 1
    return tuple(counts.items())


def _load_record(mention: Data) -> MentionRecord:
    return MentionRecord(
        first=mention["first"],
        last=mention["last"],
        root=mention["root"],
        antecedent=mention["antecedent"],
        candidates=[(index, score) for index, score in mention["candidates"]],
        constraint=mention.get("constraint"),
        overruled=mention.get("overruled"),
    )


def _load_quotation(data: Data, text: str, entities: dict[int, Entity]) -> Quotation:
    start, end = data["start"], data["end"]
    speaker, place = entities.get(data["speaker"]), data.get("attribution")
    return Quotation(
        start=start,
        end=end,
        text=text[start:end],
        speaker=speaker,
        addressee=entities.get(data["addressee"]),
        confidence=data.get("confidence"),
        attribution=speaker.mention_at(*place) if speaker and place else None,
        inner=tuple(_load_quotation(each, text, entities) for each in data.get("inner", ())),
    )
