"""`nlp.add_pipe("antecede")`. spaCy imports this module for every pipeline, so it loads the resolver only on use."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from antecede.extras import needing

with needing("spacy"):
    from spacy.language import Language
    from spacy.tokens import Doc

    from antecede.integrations.spacy_spans import PREFIX, Chain, write_chains

if TYPE_CHECKING:
    from antecede.document import Document


class Coreference:
    """Writes each entity to `doc.spans["coref_clusters_1"]` onward, with its name and type in the group's `attrs`.

    The arguments are those of `antecede.Resolver`, and come from the `config` of `add_pipe`. There `known` is the path
    of a CSV or JSON file, or a list of dictionaries, and `narrator` is a name or a dictionary. A known entity's `attrs`
    also have its `key`.

    Example:
        >>> import spacy
        >>> nlp = spacy.blank("en")
        >>> _ = nlp.add_pipe("antecede", config={"scheme": "gum"})
        >>> doc = nlp("Ana said that she would come.")
        >>> list(doc.spans["coref_clusters_1"])
        [Ana, she]
    """

    def __init__(
        self,
        engine: str,
        scheme: str,
        singletons: bool,
        model: str | None,
        threads: int | None,
        known: Any = None,
        narrator: Any = None,
    ) -> None:
        from antecede.resolver import Resolver, shared_resolver

        if known is None and narrator is None:
            self.resolver = shared_resolver(engine, scheme, singletons, model, threads)
            return
        if isinstance(known, str):
            from antecede.formats.inputs.known import read_known

            known = read_known(known)
        self.resolver = Resolver(
            engine, scheme=scheme, singletons=singletons, model=model, threads=threads, known=known, narrator=narrator
        )

    def __call__(self, doc: Doc) -> Doc:
        """Write a document's entities into its spans, in place of any that were there."""
        return _annotate(self.resolver(doc.text), doc)

    def pipe(self, docs: Iterable[Doc], *, batch_size: int = 0) -> Iterator[Doc]:
        """As a call, for many documents on all threads. `batch_size` has no effect."""
        return (_annotate(result, doc) for result, doc in self.resolver.pipe((doc.text, doc) for doc in docs))


def _annotate(result: "Document", doc: Doc) -> Doc:
    keys = {entity.id: f"{PREFIX}{number}" for number, entity in enumerate(result.entities, 1)}
    chains = []
    for entity in result.all_entities:
        attrs: dict[str, Any] = {"name": entity.name, "type": entity.type}
        if entity.key is not None:
            attrs["key"] = entity.key
        chains.append(Chain(keys.get(entity.id), [(each.start, each.end) for each in entity.mentions], attrs))
    write_chains(doc, chains)
    return doc


@Language.factory(
    "antecede",
    default_config={
        "engine": "neural",
        "scheme": "gum",
        "singletons": False,
        "model": None,
        "threads": None,
        "known": None,
        "narrator": None,
    },
    assigns=["doc.spans"],
)
def make_component(
    nlp: Language,
    name: str,
    engine: str,
    scheme: str,
    singletons: bool,
    model: str | None,
    threads: int | None,
    known: Any,
    narrator: Any,
) -> Coreference:
    """The factory that spaCy calls for `add_pipe("antecede")`."""
    return Coreference(engine, scheme, singletons, model, threads, known, narrator)
