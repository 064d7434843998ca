"""LlamaIndex: a transformation, a wrapper that lets any node parser's pieces be found, and a question rewriter."""

from collections.abc import Sequence
from typing import Any

from antecede.extras import needing
from antecede.index.entity_index import EntityIndex
from antecede.integrations.chat_history import ASSISTANT, USER, HistoryRewriter
from antecede.integrations.splitters import (
    NAMES_KEY,
    SEPARATOR,
    chunk_metadata,
    document_metadata,
    own_metadata,
    standalone_chunks,
)
from antecede.known.entities import as_known, prepare
from antecede.resolver import Resolver, shared_resolver

with needing("llamaindex"):
    from llama_index.core.base.llms.types import MessageRole
    from llama_index.core.indices.query.query_transform.base import BaseQueryTransform
    from llama_index.core.memory import BaseMemory
    from llama_index.core.node_parser import NodeParser
    from llama_index.core.node_parser.loading import load_parser
    from llama_index.core.schema import BaseNode, MetadataMode, QueryBundle, TextNode, TransformComponent
    from pydantic import SerializeAsAny, field_serializer, field_validator

_SPEAKERS = {
    MessageRole.USER: USER,
    MessageRole.ASSISTANT: ASSISTANT,
    MessageRole.MODEL: ASSISTANT,
    MessageRole.CHATBOT: ASSISTANT,
}
_IN_MEMORY = "in memory at "


class _Resolving(TransformComponent):
    """Holds the resolver's options and not the resolver, so that pipelines can cache, save and pickle it."""

    resolver_options: dict[str, Any]
    options: dict[str, Any]
    index: EntityIndex | None = None
    lists: bool = False

    @field_serializer("resolver_options")
    def _save_resolver_options(self, options: dict[str, Any]) -> dict[str, Any]:
        saved = dict(options)
        if "known" in saved:
            saved["known"] = [known.to_dict() for known in saved["known"]]
        if "narrator" in saved:
            saved["narrator"] = saved["narrator"].to_dict()
        return saved

    @field_validator("resolver_options")
    @classmethod
    def _load_resolver_options(cls, saved: dict[str, Any]) -> dict[str, Any]:
        options = dict(saved)
        if "known" in options:
            options["known"] = prepare(options["known"])
        if "narrator" in options:
            options["narrator"] = as_known(options["narrator"])
        return options

    @field_serializer("index")
    def _save_index(self, index: EntityIndex | None) -> str | None:
        # A pipeline caches by this text, and one index's ids are of no use with another.
        return None if index is None else str(index.path or f"{_IN_MEMORY}{id(index)}")

    @field_validator("index", mode="before")
    @classmethod
    def _load_index(cls, index: Any) -> Any:
        if isinstance(index, str) and index.startswith(_IN_MEMORY):
            raise ValueError("an index in memory cannot be saved with a component: give it a path")
        return EntityIndex(index, create=False) if isinstance(index, str) else index

    def __getstate__(self) -> dict[str, Any]:
        # LlamaIndex's own method takes what cannot be pickled out of the original, be it a parser's parts or an index.
        fields = {name: value for name, value in vars(self).items() if name != "callback_manager"}
        if "parser" in fields:
            fields["parser"] = _for_pickling(fields["parser"])
        return {"__dict__": fields}

    def __setstate__(self, state: dict[str, Any]) -> None:
        type(self).__init__(self, **state["__dict__"])

    def _resolver(self) -> Resolver:
        return shared_resolver(**self.resolver_options)


class CoreferenceTransformer(_Resolving):
    """Replaces the pronouns of whole nodes with names, and puts the entities' names in the metadata.

    Args:
        resolver: The resolver to use. By default, the shared one with the default model.
        index: Each document is added to it, under its `id_`. The metadata then has `antecede_entity_ids`.
        lists: Give the names and ids as lists, for a store that takes them, and not as one string each.
        **options: Those of `antecede.Document.rewrite`, such as `threshold`.

    Example:
        >>> from llama_index.core import Document
        >>> [node] = CoreferenceTransformer()([Document(text="Tom missed the bus. He walked.")])
        >>> node.text, node.metadata
        ('Tom missed the bus. Tom walked.', {'antecede_entities': 'Tom'})
    """

    def __init__(
        self, resolver: Resolver | None = None, *, index: EntityIndex | None = None, lists: bool = False, **options: Any
    ) -> None:
        super().__init__(**_fields(resolver, options, index=index, lists=lists))

    @classmethod
    def class_name(cls) -> str:
        """Its name in a saved pipeline."""
        return "AntecedeCoreferenceTransformer"

    def __call__(self, nodes: Sequence[BaseNode], **_: Any) -> Sequence[BaseNode]:
        """A rewritten copy of each node."""
        copies = []
        for result, node in self._resolver().pipe((_text(node), node.model_copy(deep=True)) for node in nodes):
            node.set_content(result.rewrite(**self.options).text)
            _label(node, document_metadata(result, self.index, node.node_id, lists=self.lists))
            copies.append(node)
        return copies


class StandaloneSplitter(_Resolving, NodeParser):
    r"""Resolves each whole document, lets another parser cut it, and gives each node the names that it leans on.

    A node's text stays as it is. The names are metadata that is embedded with it and kept from the LLM.

    Args:
        parser: Any node parser, such as `SentenceSplitter`.
        resolver: The resolver to use. By default, the shared one with the default model.
        rewrite: Replace each node's pronouns, and embed no names.
        index: Each document is added to it, under its `id_`. The metadata then has `antecede_entity_ids`.
        lists: Give the entities' names and ids as lists, for a store that takes them, and not as one string each.
        **options: Those of `antecede.Document.rewrite`, for `rewrite=True`.

    Example:
        >>> from llama_index.core import Document
        >>> from llama_index.core.node_parser import MarkdownNodeParser
        >>> document = Document(text="Tom missed the bus.\n\n# Later\n\nHe walked.")
        >>> _, node = StandaloneSplitter(MarkdownNodeParser())([document])
        >>> node.text, node.metadata["antecede_names"]
        ('# Later\n\nHe walked.', 'Tom')
    """

    parser: SerializeAsAny[NodeParser]
    rewrite: bool = False

    def __init__(
        self,
        parser: NodeParser,
        resolver: Resolver | None = None,
        *,
        rewrite: bool = False,
        index: EntityIndex | None = None,
        lists: bool = False,
        **options: Any,
    ) -> None:
        if isinstance(parser, dict):  # from `from_dict`
            parser = load_parser(_without_id_function(parser))
        super().__init__(**_fields(resolver, options, parser=parser, rewrite=rewrite, index=index, lists=lists))

    @classmethod
    def class_name(cls) -> str:
        """Its name in a saved pipeline."""
        return "AntecedeStandaloneSplitter"

    def get_nodes_from_documents(
        self, documents: Sequence[Any], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        """The pieces. Their `start_char_idx` and `end_char_idx` index the original text.

        Args:
            documents: The documents to cut.
            show_progress: Has no effect.
            **kwargs: Passed on to the parser.
        """
        return self._parse_nodes(documents, show_progress, **kwargs)

    async def aget_nodes_from_documents(
        self, documents: Sequence[Any], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        """As `get_nodes_from_documents`."""
        return self._parse_nodes(documents, show_progress, **kwargs)

    def _parse_nodes(self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any) -> list[BaseNode]:
        parsed = []
        for result, source in self._resolver().pipe((_text(node), node) for node in nodes):
            pieces = self.parser([source], **kwargs)
            texts = [_text(piece) for piece in pieces]
            found = standalone_chunks(result, texts, self.options, self.index, source.node_id)
            for piece, chunk_and_text in zip(pieces, found, strict=True):
                if chunk_and_text is None:
                    continue
                chunk, rewritten = chunk_and_text
                if isinstance(piece, TextNode):
                    piece.start_char_idx, piece.end_char_idx = chunk.start, chunk.end
                metadata = chunk_metadata(chunk, self.index, lists=self.lists)
                if self.rewrite:
                    piece.set_content(rewritten)
                elif chunk.names:
                    metadata[NAMES_KEY] = SEPARATOR.join(chunk.names)
                _label(piece, metadata)
            parsed += pieces
        return parsed


class QuestionRewriter(BaseQueryTransform):
    """Makes a follow-up question stand alone, with no LLM. It is a query transform, as `TransformRetriever` takes.

    Args:
        memory: The chat engine's memory, which is read for each question. A list of `ChatMessage` under `chat_history`
            in a call's `metadata` takes its place. System and tool messages are passed over.
        resolver: The resolver to use. By default, the shared one with the default model.
        **options: Those of `antecede.Conversation.add`. Here `nominals` and `once_per_sentence` are on by default.

    Example:
        >>> from llama_index.core.llms import ChatMessage
        >>> history = [ChatMessage("Who discovered radium?"), ChatMessage("Marie Curie did.", role="assistant")]
        >>> QuestionRewriter().run("Where did she study?", {"chat_history": history}).query_str
        'Where did Marie Curie study?'
    """

    def __init__(self, memory: BaseMemory | None = None, resolver: Resolver | None = None, **options: Any) -> None:
        self.memory = memory
        self._rewriter = HistoryRewriter(resolver or shared_resolver(), options)

    def _get_prompts(self) -> dict[str, Any]:
        return {}

    def _update_prompts(self, prompts_dict: dict[str, Any]) -> None:
        """It has none."""

    def _run(self, query_bundle: QueryBundle, metadata: dict[str, Any]) -> QueryBundle:
        messages = metadata.get("chat_history")
        if messages is None:
            messages = [] if self.memory is None else self.memory.get_all()
        turns = [(_SPEAKERS[each.role], each.content or "") for each in messages if each.role in _SPEAKERS]
        question = self._rewriter.rewrite(query_bundle.query_str, turns)
        if question == query_bundle.query_str:
            return query_bundle
        return QueryBundle(question, image_path=query_bundle.image_path)


def _fields(resolver: Resolver | None, options: dict[str, Any], **more: Any) -> dict[str, Any]:
    # A saved or pickled component comes back by passing its fields to the constructor.
    if "resolver_options" in options:
        return _without_id_function(options) | more
    return {"resolver_options": resolver.options if resolver else {}, "options": options, **more}


def _for_pickling(parser: NodeParser) -> NodeParser:
    """A copy without its tokeniser, which LlamaIndex makes anew. Unpickling that would download its vocabulary."""
    copy = parser.model_copy()
    if copy.__pydantic_private__:
        copy.__pydantic_private__.pop("_tokenizer", None)
    return copy


def _without_id_function(fields: dict[str, Any]) -> dict[str, Any]:
    """`to_dict` saves only the name of a parser's function for ids, which `from_dict` cannot take back."""
    return {name: value for name, value in fields.items() if name != "id_func" or callable(value)}


def _text(node: BaseNode) -> str:
    return node.get_content(MetadataMode.NONE)


def _label(node: BaseNode, metadata: dict[str, Any]) -> None:
    """Of our metadata, the LLM sees none, and the embedding only the names that the text leans on."""
    node.metadata = own_metadata(node.metadata) | metadata
    unembedded = [key for key in metadata if key != NAMES_KEY]
    node.excluded_embed_metadata_keys = list(dict.fromkeys([*node.excluded_embed_metadata_keys, *unembedded]))
    node.excluded_llm_metadata_keys = list(dict.fromkeys([*node.excluded_llm_metadata_keys, *metadata]))
