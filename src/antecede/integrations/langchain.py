"""LangChain: a document transformer, a wrapper that lets any splitter's pieces be found, and a question rewriter."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from antecede.document import Document as Resolved
from antecede.errors import InputError
from antecede.extras import needing
from antecede.index.entity_index import EntityIndex
from antecede.integrations.chat_history import ASSISTANT, USER, HistoryRewriter
from antecede.integrations.splitters import (
    NAMES_KEY,
    chunk_metadata,
    document_metadata,
    own_metadata,
    standalone_chunks,
)
from antecede.resolver import Resolver, shared_resolver

with needing("langchain"):
    from langchain_core.documents import BaseDocumentTransformer, Document
    from langchain_core.messages import AIMessage, BaseMessage, ChatMessage, HumanMessage, convert_to_messages
    from langchain_core.runnables import Runnable, RunnableConfig
    from langchain_text_splitters import TextSplitter

_HISTORY_KEYS = ("chat_history", "history", "messages")


class CoreferenceTransformer(BaseDocumentTransformer):
    """Replaces the pronouns of whole documents with names, and puts the entities' names in the metadata.

    Args:
        resolver: The resolver to use. By default, the shared one with the default model.
        index: Each document is added to it, under its id or else a hash of its text. The metadata then has
            `antecede_entity_ids`.
        lists: Give the names and ids as lists, for a store that can filter by them, and not as one string each.
        **options: Those of `antecede.Document.rewrite`, such as `threshold`.

    Example:
        >>> from langchain_core.documents import Document
        >>> [document] = CoreferenceTransformer().transform_documents([Document("Tom missed the bus. He walked.")])
        >>> document.page_content, document.metadata
        ('Tom missed the bus. Tom walked.', {'antecede_entities': 'Tom'})
    """

    def __init__(
        self, resolver: Resolver | None = None, *, index: EntityIndex | None = None, lists: bool = False, **options: Any
    ) -> None:
        self.resolver = resolver or shared_resolver()
        self.index = index
        self.lists = lists
        self.options = options

    def transform_documents(self, documents: Sequence[Document], **_: Any) -> Sequence[Document]:
        """A rewritten copy of each document, with the same id."""
        transformed = []
        for result, source in self.resolver.pipe((each.page_content, each) for each in documents):
            ours = document_metadata(result, self.index, source.id, lists=self.lists)
            metadata = deepcopy(own_metadata(source.metadata)) | ours
            transformed.append(Document(result.rewrite(**self.options).text, id=source.id, metadata=metadata))
        return transformed


class StandaloneSplitter(TextSplitter):
    """Resolves each whole text, lets another splitter cut it, and adds to each piece the names that it leans on.

    LangChain embeds `page_content` and nothing else, so the names are a last line of it, after the unchanged words.
    `original_words` takes that line off what a retriever returns.

    Args:
        splitter: Any LangChain splitter that has `split_text`.
        resolver: The resolver to use. By default, the shared one with the default model.
        rewrite: Replace each piece's pronouns, and add no line.
        title_key: The metadata key of a document's title, which is then added before the names.
        index: Each document is added to it, under its id or else a hash of its text. The metadata then has
            `antecede_entity_ids`.
        lists: Give the names and ids as lists, for a store that can filter by them, and not as one string each.
        **options: Those of `antecede.Document.rewrite`, for `rewrite=True`.

    Example:
        >>> from langchain_text_splitters import RecursiveCharacterTextSplitter
        >>> splitter = StandaloneSplitter(RecursiveCharacterTextSplitter(chunk_size=20, chunk_overlap=0))
        >>> [piece.splitlines() for piece in splitter.split_text("Tom missed the bus. He walked.")]
        [['Tom missed the bus.'], ['He walked.', 'Tom']]
    """

    def __init__(
        self,
        splitter: Any,
        resolver: Resolver | None = None,
        *,
        rewrite: bool = False,
        title_key: str | None = None,
        index: EntityIndex | None = None,
        lists: bool = False,
        **options: Any,
    ) -> None:
        super().__init__()
        self.splitter = splitter
        self.resolver = resolver or shared_resolver()
        self.rewrite = rewrite
        self.title_key = title_key
        self.index = index
        self.lists = lists
        self.options = options

    def split_text(self, text: str) -> list[str]:
        """The `page_content` of each piece of one text."""
        return [document.page_content for document in self.create_documents([text])]

    def create_documents(self, texts: Iterable[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        """A document for each piece, with `start_index`, `end_index` and `antecede_entities` in its metadata.

        Args:
            texts: The texts to cut.
            metadatas: For each text, the metadata that its pieces inherit.
        """
        return self.split_documents(
            Document(text, metadata=metadatas[number] if metadatas else {}) for number, text in enumerate(texts)
        )

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        """As `create_documents`, for documents, whose metadata the pieces inherit."""
        results = self.resolver.pipe((each.page_content, each) for each in documents)
        return [piece for result, source in results for piece in self._pieces(result, source)]

    def _pieces(self, result: Resolved, source: Document) -> Iterator[Document]:
        # The Markdown and HTML splitters give documents, with their headings as metadata.
        pieces = [
            piece if isinstance(piece, Document) else Document(piece) for piece in self.splitter.split_text(result.text)
        ]
        title = source.metadata.get(self.title_key) if self.title_key else None
        options = self.options | {"title": str(title)} if title else self.options
        found = standalone_chunks(result, [piece.page_content for piece in pieces], options, self.index, source.id)
        for piece, chunk_and_text in zip(pieces, found, strict=True):
            text, metadata = piece.page_content, deepcopy(own_metadata(source.metadata)) | piece.metadata
            if chunk_and_text:
                chunk, rewritten = chunk_and_text
                metadata |= {"start_index": chunk.start, "end_index": chunk.end}
                metadata |= chunk_metadata(chunk, self.index, lists=self.lists)
                if self.rewrite:
                    text = rewritten
                elif added := chunk.search_text.removeprefix(chunk.original).strip():
                    text, metadata[NAMES_KEY] = f"{text}\n{added}", added
            if text.strip():
                yield Document(text, metadata=metadata)


def original_words(documents: Iterable[Document]) -> list[Document]:
    r"""Copies of a `StandaloneSplitter`'s pieces without what it added. Use it as `retriever | original_words`.

    Args:
        documents: What a retriever found. Those from elsewhere stay as they are.

    Example:
        >>> from langchain_core.documents import Document
        >>> found = [Document("He walked.\nTom", metadata={"antecede_names": "Tom"})]
        >>> original_words(found)[0].page_content
        'He walked.'
    """
    copies = []
    for document in documents:
        added = document.metadata.get(NAMES_KEY)
        text = document.page_content.removesuffix(f"\n{added}") if added else document.page_content
        copies.append(document.model_copy(update={"page_content": text}))
    return copies


class QuestionRewriter(Runnable[Any, str]):
    """Makes a follow-up question stand alone, with no LLM. `QuestionRewriter() | retriever` is aware of the history.

    Its input is a dictionary with the question under `input` or `question`, and the earlier messages under
    `chat_history` or `history`. It may also be a list of messages that ends in the question, by itself or under
    `messages`. System and tool messages are passed over.

    Args:
        resolver: The resolver to use. By default, the shared one with the default model.
        **options: Those of `antecede.Conversation.add`. Here `nominals` and `once_per_sentence` are on by default.

    Example:
        >>> history = [("human", "Who discovered radium?"), ("ai", "Marie Curie did.")]
        >>> QuestionRewriter().invoke({"input": "Where did she study?", "chat_history": history})
        'Where did Marie Curie study?'
    """

    def __init__(self, resolver: Resolver | None = None, **options: Any) -> None:
        self._rewriter = HistoryRewriter(resolver or shared_resolver(), options)

    def invoke(self, input: Any, config: RunnableConfig | None = None, **_: Any) -> str:
        """The question, rewritten.

        Raises:
            InputError: The input holds no question.
        """
        return self._call_with_config(self._rewrite, input, config)

    def _rewrite(self, given: Any) -> str:
        question, messages = None, given
        if isinstance(given, str):
            question, messages = given, []
        elif isinstance(given, Mapping):
            question = given.get("input", given.get("question"))
            messages = next((given[key] for key in _HISTORY_KEYS if given.get(key)), [])
        if not isinstance(messages, Sequence) or isinstance(messages, str):
            raise InputError(f"the chat history must be a list of messages, not a {type(messages).__name__}")
        turns = [(speaker, _text(each)) for each in convert_to_messages(messages) if (speaker := _speaker(each))]
        if question is None:
            if not turns or turns[-1][0] != USER:
                raise InputError("no question: give it under `input`, or as the last of the messages")
            _, question = turns.pop()
        return self._rewriter.rewrite(_text(question) if isinstance(question, BaseMessage) else question, turns)


def _speaker(message: BaseMessage) -> str | None:
    if isinstance(message, ChatMessage):
        return {"user": USER, "human": USER, "assistant": ASSISTANT, "ai": ASSISTANT}.get(message.role)
    if isinstance(message, HumanMessage):
        return USER
    return ASSISTANT if isinstance(message, AIMessage) else None


def _text(message: BaseMessage) -> str:
    """Its words, without its images and tool calls."""
    blocks = [message.content] if isinstance(message.content, str) else message.content
    texts = (block if isinstance(block, str) else block.get("text") for block in blocks)
    return "\n".join(text for text in texts if text)
