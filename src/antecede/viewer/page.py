"""Putting a page together. Users' text enters it only as JSON, which the scripts show as text."""

import codecs
import json
from collections.abc import Collection, Sequence
from functools import cache
from hashlib import sha256
from html import escape
from importlib.resources import files

from antecede.compact_json import compact_json
from antecede.resolved.corrections import shared_id
from antecede.resolved.parts import Entity
from antecede.resolved.text import ResolvedText
from antecede.rewriting.rewriter import RewriteOptions
from antecede.viewer.data import Data, page_data
from antecede.viewer.differences import Difference

# The scripts share one scope, and stand here in the order in which they are best read.
_SCRIPTS = (
    *("dom", "text", "chains", "corrections", "corrected_chains", "session"),  # what is shown
    *("reader", "rewritten", "network_layout", "network"),  # the middle of the page
    *("search", "picker", "actions"),  # correcting
    *("strip", "entity_list", "contents", "queue"),  # the left side
    *("reasons", "card", "panel"),  # the right side
    *("keys", "viewer"),
)
_STYLES = ("base", "layout", "text", "sides")
_NAMES_IN_INDEX = 6
_AS_JSON_ESCAPES = "antecede.json"


def _json_escapes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error(_AS_JSON_ESCAPES, _json_escapes)


def _read(*path: str) -> str:
    return files("antecede.viewer").joinpath(*path).read_text("utf-8")


@cache
def _frame(kind: str) -> tuple[str, str]:
    """The two ends of a page. Its `kind` names its own markup, style and script, which follow the shared ones."""
    style = "".join(_read("styles", f"{name}.css") for name in (*_STYLES, kind))
    script = "\n".join(_read("scripts", f"{name}.js") for name in (*_SCRIPTS, kind))
    opening = _read("markup", "head.html").replace("<style></style>", f"<style>\n{style}</style>")
    opening += _read("markup", f"{kind}.html") + _read("markup", "viewer.html")
    return opening, f'<script type="module">\n{script}</script>\n</body>\n</html>\n'


def page_frame() -> tuple[str, str]:
    """What stands before a page's first document, and after its last."""
    return _frame("index")


def as_json(data: object) -> str:
    """JSON that can stand in a script element: ASCII, on one line, and with nothing that looks like a tag."""
    line = compact_json(data) or json.dumps(data, separators=(",", ":"))
    return line.encode("ascii", _AS_JSON_ESCAPES).decode().replace("<", "\\u003c").replace("\x7f", "\\u007f")


def about(id: str, document: ResolvedText) -> Data:
    """What the index of documents says of one, and what its corrections are kept and saved under."""
    named = sorted((each for each in document.entities if each.is_named), key=lambda each: -len(each.mentions))
    shared = shared_id(id)
    return {
        "id": shared,
        "title": id if shared == id else shared.rpartition("#")[0],
        "key": sha256(f"{shared}\n{document.text}".encode("utf-8", "surrogatepass")).hexdigest()[:24],
        "words": len(document.text.split()),
        "entities": len(document.entities),
        "names": [entity.name for entity in named[:_NAMES_IN_INDEX]],
        "corrections": [correction.to_dict() for correction in document.corrections],
    }


def render_document(
    id: str,
    document: ResolvedText,
    differences: Sequence[Difference] | None = None,
    *,
    entities: Collection[Entity] | None = None,
    rewriting: RewriteOptions | None = None,
) -> str:
    """One document's share of a page. `id` gives its title, and the other arguments are those of `page_data`."""
    summary = about(id, document)
    if entities is not None:
        kept = {entity.name for entity in entities}
        summary |= {"entities": len(entities), "names": [name for name in summary["names"] if name in kept]}
    data = page_data(document, entities=entities, rewriting=rewriting, differences=differences)
    return _json_element("about", summary) + _json_element("data", data)


def render_page(id: str, document: ResolvedText, differences: Sequence[Difference] | None = None) -> str:
    """A whole page for one document. The arguments are those of `render_document`."""
    opening, closing = page_frame()
    return opening + render_document(id, document, differences) + closing


def in_frame(page: str) -> str:
    """A page for a notebook, whose own styles and keys must not mix with the page's."""
    return (
        '<iframe title="Coreference chains" sandbox="allow-scripts allow-downloads" allow="clipboard-write *" '
        f'style="width:100%;height:40em;border:0" srcdoc="{escape(page)}"></iframe>'
    )


def paste_page(settings: Data) -> str:
    """The server's page to paste a text on. `settings` has its `models`, its `scheme` and its `max_body`."""
    opening, closing = _frame("paste")
    return opening + _json_element("settings", settings) + closing


def _json_element(name: str, data: Data) -> str:
    return f'<script type="application/json" class="{name}">{as_json(data)}</script>\n'
