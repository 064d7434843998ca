"""The documents behind the served page. It sends its whole text with each correction, so nothing here has to last."""

from collections import OrderedDict
from dataclasses import replace
from hashlib import sha256
from threading import Lock

from antecede.document import Document
from antecede.errors import CorrectionError, InputError, ModelError
from antecede.integrations.server.schema import ViewRequest
from antecede.models.locations import find_model
from antecede.resolved.corrections import Correction
from antecede.resolver import Progress, Resolver
from antecede.viewer.data import Data, page_data
from antecede.viewer.page import about, render_page
from antecede.writing import encode

_KEPT_CHARACTERS = 1_000_000  # of the latest texts, whose results are kept so that a correction needs no model
_KEPT_DOCUMENTS = 32
_OWN_MODEL = "own"  # a folder that the server was started with, whose path is nobody else's business


class Viewing:
    """Resolves texts with the model that a request chooses, and corrects them."""

    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._others: dict[tuple[str, str], Resolver] = {}
        self._documents: OrderedDict[bytes, Document] = OrderedDict()
        self._loading, self._keeping = Lock(), Lock()

    def models(self) -> list[str]:
        """The names that a request may choose from. The first is the server's own."""
        own = self._resolver.options["model"] or "default"
        names = [own if own in ("default", "large") else _OWN_MODEL, "default"]
        try:
            find_model("large")
        except ModelError:
            return list(dict.fromkeys(names))
        return list(dict.fromkeys([*names, "large"]))

    def page(self, request: ViewRequest, progress: Progress) -> bytes:
        """A whole page for a request's text, with its corrections. One that does not apply is an error."""
        corrections = _corrections(request)
        document = self._resolved(request, progress)
        return encode(render_page(_title(request), document.correct(corrections) if corrections else document))

    def data(self, request: ViewRequest, progress: Progress) -> Data:
        """What the page shows for a request, with the place in its list of each correction that does not apply."""
        corrections = _corrections(request)
        original = self._resolved(request, progress)
        errors: list[CorrectionError] = []
        document = original.correct(corrections, on_error=errors.append) if corrections else original
        progress(1, 1)  # which ends the work if a later correction has taken this request's place
        places = {id(correction): place for place, correction in enumerate(corrections)}
        return {
            "about": about(_title(request), original),
            "data": page_data(document),
            "problems": [[places[id(error.correction)], str(error)] for error in errors],
        }

    def _resolved(self, request: ViewRequest, progress: Progress) -> Document:
        key = sha256(ascii(request.model_dump(exclude={"id", "corrections"})).encode()).digest()
        with self._keeping:
            if key in self._documents:
                self._documents.move_to_end(key)
                return self._documents[key]
        knowledge = request.model_dump(include={"known", "narrator"}, exclude_none=True)
        document = self._chosen(request)(request.text, progress=progress, **knowledge)
        # With its evidence worked out, the document no longer holds on to the encoder's vectors.
        reasons = document.find_reasons(range(len(document.records)))
        document = replace(document, find_reasons=lambda indexes: [reasons[index] for index in indexes])
        self._keep(key, document)
        return document

    def _keep(self, key: bytes, document: Document) -> None:
        with self._keeping:
            self._documents[key] = document
            while len(self._documents) > 1 and (
                len(self._documents) > _KEPT_DOCUMENTS
                or sum(len(each.text) for each in self._documents.values()) > _KEPT_CHARACTERS
            ):
                self._documents.popitem(last=False)

    def _chosen(self, request: ViewRequest) -> Resolver:
        models = self.models()
        model, scheme = request.model or models[0], request.scheme or self._resolver.scheme
        if model not in models:
            raise InputError(f"this server has no model {model!r}, only {', '.join(models)}")
        if (model, scheme) == (models[0], self._resolver.scheme):
            return self._resolver
        with self._loading:
            if (model, scheme) not in self._others:
                options = {**self._resolver.options, "scheme": scheme}
                if model != models[0]:
                    options["model"] = model
                try:
                    self._others[model, scheme] = Resolver(**options)
                except ModelError as error:
                    raise InputError(f"the model {model!r} cannot run this engine with the scheme {scheme}") from error
            return self._others[model, scheme]


def _title(request: ViewRequest) -> str:
    return "Text" if request.id is None else str(request.id)


def _corrections(request: ViewRequest) -> list[Correction]:
    return [Correction.from_dict(each) for each in request.corrections]
