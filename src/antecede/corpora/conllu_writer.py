"""Writing CoNLL-U with CorefUD entities."""

import re
from collections.abc import Iterator

from antecede.corpora.annotation import AnnotatedText, EmptyNode
from antecede.corpora.conllu import SPACE_ESCAPES
from antecede.corpora.tokenised import Tokenised, brackets

_HEADER = "# global.Entity = eid-etype-head-other"
_ESCAPED = {ord(space): escape for escape, space in SPACE_ESCAPES.items()}


def write_conllu(document: AnnotatedText, number: int = 1) -> str:
    """A document that was read from CoNLL-U keeps every line, apart from its entities. `number` is its place in
    the file, which makes its entity ids unique there.
    """
    if document.conllu and not document.resolved:
        return "\n".join(document.conllu) + "\n\n"
    tokenised = Tokenised(document)
    if not tokenised.tokens:
        return ""
    lines = [line for line in document.conllu or _lines(tokenised) if not line.startswith("# global.Entity")]
    lines.insert(int(lines[0].startswith("# newdoc")), _HEADER)
    notes = _entity_notes(tokenised, number)
    token = 0
    for index, line in enumerate(lines):
        if line[:1].isdigit():
            *columns, misc = line.split("\t")
            kept = [note for note in misc.split("|") if not re.match(r"_$|(Entity|SplitAnte|Split|Bridge)=", note)]
            if columns[0].isdigit():
                kept, token = [*notes.get(token, []), *kept], token + 1
            lines[index] = "\t".join([*columns, "|".join(kept) or "_"])
    return "\n".join(lines).rstrip("\n") + "\n\n"


def _lines(tokenised: Tokenised) -> Iterator[str]:
    document, tokens = tokenised.document, tokenised.tokens
    name = "_".join(document.id.split()).replace("/", "_")
    edges = zip(
        [0, *(token.end for token in tokens)], [*(token.start for token in tokens), len(document.text)], strict=True
    )
    gaps = ["".join(filter(str.isspace, document.text[start:end])) for start, end in edges]  # markup has no place here
    gaps = [re.sub(r"[^ \t\r\n]", " ", gap) for gap in gaps]
    yield f"# newdoc id = {name}"
    for count, (sentence, speaker) in enumerate(zip(tokenised.sentences, tokenised.speakers(), strict=True), 1):
        if gaps[sentence[0]].count("\n") > 1:
            yield "# newpar"
        yield f"# sent_id = {name}-{count}"
        if speaker:
            yield f"# speaker = {' '.join(speaker.split())}"
        yield "# text = " + "".join(tokenised.form(token) + " " * bool(gaps[token + 1]) for token in sentence).rstrip()
        for index, token in zip(sentence, tokenised.tree(sentence), strict=True):
            after = gaps[index + 1]
            notes = [f"SpacesBefore={gaps[0].translate(_ESCAPED)}"] if index == 0 and gaps[0] else []
            notes += [] if after == " " else [f"SpacesAfter={after.translate(_ESCAPED)}" if after else "SpaceAfter=No"]
            parent = 0 if token.parent in (None, index) else (token.parent or 0) - sentence[0] + 1
            tags = (tag or "_" for tag in (token.upos, token.xpos, token.features))
            relation = "_" if token.parent is None else token.relation
            columns = index - sentence[0] + 1, tokenised.form(index), "_", *tags, parent, relation, "_", "|".join(notes)
            yield "\t".join(map(str, columns))
        yield ""


def _entity_notes(tokenised: Tokenised, number: int) -> dict[int, list[str]]:
    entities = [entity for entity in tokenised.document.entities if any(m.parts for m in entity.mentions)]
    ids = {entity.id: f"d{number}e{index}" for index, entity in enumerate(entities, 1)}
    marks = []
    for entity, mention in tokenised.mentions:
        ranges = [tokenised.range_of(part) for part in mention.parts]
        words = [word for first, last in ranges for word in range(first, last + 1)]
        head = mention.root or mention.head
        word = tokenised.range_of(head)[1] if head and not isinstance(head, EmptyNode) else words[0]
        fields = f"-{re.sub(r'[-()| ]', '_', mention.type or '')}-{words.index(word) + 1 if word in words else 1}"
        for part, (first, last) in enumerate(ranges, 1):
            marks.append((first, last, ids[entity.id] + f"[{part}/{len(ranges)}]" * (len(ranges) > 1), fields))
    notes = {token: ["Entity=" + "".join(found)] for token, found in brackets(marks).items()}
    groups: dict[int, list[str]] = {}
    for entity in entities:
        if len(members := [ids[member] for member in entity.members if member in ids]) > 1:
            first = min(tokenised.range_of(mention.span)[0] for mention in entity.mentions if mention.parts)
            groups.setdefault(first, []).extend(f"{member}<{ids[entity.id]}" for member in members)
    for token, links in groups.items():
        notes[token].append("SplitAnte=" + ",".join(links))
    return notes
