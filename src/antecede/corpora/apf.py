"""ACE's APF: entities in XML, beside an .sgm file of the text. Offsets skip its tags, and END is inclusive."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from antecede.arrays import Span
from antecede.corpora.annotation import TYPE_NAMES, AnnotatedEntity, AnnotatedMention, AnnotatedText, EmptyNode
from antecede.errors import InputError
from antecede.files import read_text

_LEVELS = {"NAM": "name", "NOM": "nominal", "PRO": "pronoun"}
_TYPE_CODES = {name: code for code, name in TYPE_NAMES.items()}
_NOT_XML = re.compile("[^\t\n -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_LESS_THAN = "\u2039"  # stands for a "<" that would read as a tag; an escape would shift the offsets


def read_apf(path: Path) -> list[AnnotatedText]:
    source = path.with_name(re.sub(r"(?i)\.apf\.xml$", "", path.name) + ".sgm")
    if not source.exists():
        raise InputError(f"{path}: its text, {source.name}, is not beside it")
    text = re.sub(r"<[^<>]*>", "", read_text(source))
    try:
        root = fromstring(path.read_bytes())
        entities = [_entity(element) for element in root.iter("entity")]
    except DefusedXmlException as error:
        raise InputError(f"{path} declares XML entities, which Antecede never expands or fetches") from error
    except (ParseError, ValueError, LookupError, AttributeError) as error:
        raise InputError(f"{path}: not valid APF: {error}") from error
    name = next((element.get("DOCID") for element in root.iter("document")), None)
    return [AnnotatedText(name or source.stem, text, entities)]


def _entity(element: Element) -> AnnotatedEntity:
    # The 2002 releases give the type and genericity in a child element, and offsets as children too.
    older = element.find("entity_type")
    code = element.get("TYPE") if older is None else older.text
    kind = TYPE_NAMES.get(code, code.lower()) if code else None
    generic = element.get("CLASS") == "GEN" or (older is not None and older.get("GENERIC") == "TRUE")
    mentions = [
        AnnotatedMention(
            (_span(mention, "extent"),),
            _span(mention, "head") if mention.find("head") is not None else None,
            kind,
            _LEVELS.get(mention.get("TYPE", "")[:3], "nominal"),
        )
        for mention in element.iter("entity_mention")
    ]
    return AnnotatedEntity(element.get("ID", ""), mentions, generic=generic)


def _span(mention: Element, part: str) -> Span:
    sequence = mention.findall(f"{part}/charseq")[0]
    start, end = (int(sequence.get(edge.upper()) or sequence.findtext(edge) or "") for edge in ("start", "end"))
    return start, end + 1


def write_apf(document: AnnotatedText, stem: str) -> dict[str, str]:
    """The two files, by name."""
    name = _NOT_XML.sub(" ", document.id)
    root = Element("source_file", URI=f"{stem}.sgm", SOURCE="unknown", TYPE="text", ENCODING="UTF-8")
    parent = SubElement(root, "document", DOCID=name)
    codes = {level: code for code, level in _LEVELS.items()}
    for number, entity in enumerate(document.entities, 1):
        mentions = [mention for mention in entity.mentions if mention.parts]
        kind = next((mention.type for mention in mentions if mention.type), "")
        element = SubElement(parent, "entity", ID=f"{name}-E{number}", TYPE=_TYPE_CODES.get(kind, kind.upper()))
        element.set("CLASS", "GEN" if entity.generic else "SPC")
        for count, mention in enumerate(mentions, 1):
            child = SubElement(
                element, "entity_mention", ID=f"{name}-E{number}-{count}", TYPE=codes[mention.level or "nominal"]
            )
            head = mention.span if mention.head is None or isinstance(mention.head, EmptyNode) else mention.head
            for part, (start, end) in (("extent", mention.span), ("head", head)):
                sequence = SubElement(SubElement(child, part), "charseq", START=str(start), END=str(end - 1))
                sequence.text = _NOT_XML.sub(" ", document.text[start:end])
    indent(root)
    text = document.text.replace("<", _LESS_THAN) if ">" in document.text else document.text
    return {
        f"{stem}.apf.xml": tostring(root, "unicode", xml_declaration=False) + "\n",
        f"{stem}.sgm": f"<DOC><TEXT>{text}</TEXT></DOC>",
    }
