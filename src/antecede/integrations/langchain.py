"""LangChain: a document transformer, and a wrapper that makes any text splitter's chunks stand alone."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Any

from antecede.extras import needing
from antecede.integrations.splitters import ENTITIES_KEY, entity_names, standalone_chunks
from antecede.resolver import Resolver, shared_resolver

with needing("langchain"):
    from langchain_core.documents import BaseDocumentTransformer, Document
    from langchain_text_splitters import TextSplitter


class CoreferenceTransformer(BaseDocumentTransformer):
    """Rewrites each document. `options` are those of `Document.rewrite`."""

    def __init__(self, resolver: Resolver | None = None, **options: Any) -> None:
        self.resolver, self.options = resolver or shared_resolver(), options

    def transform_documents(self, documents: Sequence[Document], **_: Any) -> Sequence[Document]:
        return [
            Document(
                result.rewrite(**self.options).text,
                id=document.id,
                metadata=deepcopy(document.metadata) | {ENTITIES_KEY: entity_names(result.entities)},
            )
            for result, document in self.resolver.pipe((each.page_content, each) for each in documents)
        ]


class StandaloneSplitter(TextSplitter):
    """Resolves each whole text, lets `splitter` cut the original, and rewrites each piece."""

    def __init__(self, splitter: Any, resolver: Resolver | None = None, **options: Any) -> None:
        super().__init__()
        self.splitter, self.resolver, self.options = splitter, resolver or shared_resolver(), options

    def split_text(self, text: str) -> list[str]:
        return [document.page_content for document in self.create_documents([text])]

    def create_documents(self, texts: Iterable[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        documents = []
        for number, result in enumerate(self.resolver.pipe(texts)):
            # The Markdown and HTML splitters give documents, with their headings as metadata.
            pieces = [p if isinstance(p, Document) else Document(p) for p in self.splitter.split_text(result.text)]
            chunks = standalone_chunks(result, [piece.page_content for piece in pieces], self.options)
            for piece, chunk in zip(pieces, chunks, strict=True):
                if chunk:
                    ours = {
                        "start_index": chunk.start,
                        "end_index": chunk.end,
                        ENTITIES_KEY: entity_names(chunk.entities),
                    }
                    theirs = deepcopy(metadatas[number]) if metadatas else {}
                    documents.append(Document(chunk.text, metadata=theirs | piece.metadata | ours))
        return documents
