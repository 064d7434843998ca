import asyncio
import pickle
import re
import subprocess
import sys
import zlib

import pytest
from helpers import STORY, resolver_for
from hypothesis import given, settings
from hypothesis import strategies as st

import antecede
from antecede.integrations.chat_history import HistoryRewriter
from antecede.integrations.locating import locate

SECOND = "Ana Ruiz painted the boat blue"
PARAGRAPHS = [
    "Marie Curie moved to Paris in 1891.",
    "She studied physics there.",
    "Nothing is known of this.",
    "Niels Bohr was born in Copenhagen.",
    "He studied physics there.",
]
TEXT = "\n\n".join(PARAGRAPHS)
HISTORY = [("user", "Who was Niels Bohr?"), ("assistant", "A Danish physicist.")]


def embed(text):
    """A stand-in for an embedding model: counts of hashed words."""
    vector = [0.0] * 256
    for word in re.findall(r"\w+", text.lower()):
        vector[zlib.crc32(word.encode()) % 256] += 1
    length = sum(value * value for value in vector) ** 0.5 or 1
    return [value / length for value in vector]


@pytest.fixture
def chroma(tmp_path):
    chromadb = pytest.importorskip("chromadb")
    return chromadb.PersistentClient(tmp_path / "chroma", chromadb.Settings(anonymized_telemetry=False))


@pytest.fixture
def splitters():
    return pytest.importorskip("langchain_text_splitters")


@pytest.fixture
def langchain(splitters):
    from antecede.integrations import langchain

    return langchain


@pytest.fixture
def core():
    return pytest.importorskip("llama_index.core")


@pytest.fixture
def llamaindex(core):
    from antecede.integrations import llamaindex

    return llamaindex


def clusters(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def spans_of(text, pieces):
    return [place and (place.start, place.end) for place in locate(text, pieces)]


def test_spacy(tmp_path):
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("en")
    nlp.add_pipe("antecede")
    expected = {"coref_clusters_1": ["Ana Ruiz", "She", "her"], "coref_clusters_2": ["a boat", "it", "it"]}
    assert clusters(nlp(STORY)) == expected
    [stored] = spacy.tokens.DocBin().from_bytes(spacy.tokens.DocBin(docs=[nlp(STORY)]).to_bytes()).get_docs(nlp.vocab)
    assert (clusters(stored), stored.spans["coref_clusters_1"].attrs["name"]) == (expected, "Ana Ruiz")
    nlp.to_disk(tmp_path)
    assert [clusters(doc) for doc in spacy.load(tmp_path).pipe([STORY] * 4, n_process=2, batch_size=1)] == [
        expected
    ] * 4


def test_spacy_spans_follow_merged_and_split_tokens():
    spacy = pytest.importorskip("spacy")
    nlp = spacy.blank("en")
    nlp.add_pipe("antecede")
    nlp.add_pipe("entity_ruler").add_patterns([{"label": "PERSON", "pattern": "Ana Ruiz"}])
    nlp.add_pipe("merge_entities")
    doc = nlp("Ana Ruiz lost her boat. She found it later.")
    expected = {"coref_clusters_1": ["Ana Ruiz", "her", "She"], "coref_clusters_2": ["her boat", "it"]}
    assert clusters(pickle.loads(pickle.dumps(doc))) == clusters(doc) == expected
    assert [len(span) for span in doc.spans["coref_clusters_1"]] == [1, 1, 1]
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[2:4])
    assert clusters(doc) == expected | {"coref_clusters_1": ["Ana Ruiz", "She"]}
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[0], ["Ana ", "Ruiz"], heads=[doc[1], doc[1]])
    copy = doc.copy()
    assert [span.start for span in copy.spans["coref_clusters_1"]] == [0, 5]
    assert doc.spans["coref_clusters_1"].attrs["name"] == "Ana Ruiz"


def test_pieces_are_found_despite_overlap_repeats_and_changed_spacing():
    assert spans_of("a b. a b. c\nd", ["a b.", "a b.", "b. c  d", " "]) == [(0, 4), (5, 9), (7, 13), None]
    assert spans_of("Ana came. She sat.\n# Next\nShe sat.", ["Ana came. She sat.", "She sat."]) == [(0, 18), (26, 34)]
    assert spans_of("One two. Three four.", ["One two. Three four.", "One two.", "Three four."])[1:] == [
        (0, 8),
        (9, 20),
    ]
    assert spans_of("Ana came.", ["A summary by somebody else"]) == [None]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.text("ab.é\n ", min_size=1, max_size=8), max_size=8), st.text("ab<>&; \xad", max_size=12))
def test_pieces_that_make_up_a_text_are_found_in_their_places(pieces, stray):
    text, offset = "".join(pieces), 0
    for piece, span in zip(pieces, spans_of(text, pieces), strict=True):
        start = offset + len(piece) - len(piece.lstrip())
        assert span == ((start, start + len(piece.strip())) if piece.strip() else None)
        offset += len(piece)
    assert all(
        0 <= start < end <= len(text + stray) for start, end in filter(None, spans_of(text + stray, [stray[::-1]]))
    )


def test_langchain_keeps_the_words_and_adds_the_names(splitters, langchain):
    source = langchain.Document(TEXT, metadata={"title": "Lives", "entities": "mine"})
    inner = splitters.RecursiveCharacterTextSplitter(chunk_size=40, chunk_overlap=0)
    pieces = langchain.StandaloneSplitter(inner, title_key="title").split_documents([source])
    words, title, names = pieces[1].page_content.splitlines()
    assert (words, title, names.split("; ")[0]) == (PARAGRAPHS[1], "Lives", "Marie Curie")
    assert [piece.page_content for piece in langchain.original_words(pieces)] == PARAGRAPHS
    assert [TEXT[piece.metadata["start_index"] : piece.metadata["end_index"]] for piece in pieces] == PARAGRAPHS
    assert (pieces[0].metadata["entities"], pieces[0].metadata["antecede_entities"]) == ("mine", "Marie Curie; Paris")


def test_langchain_rewrites_on_request(splitters, langchain):
    source = langchain.Document(STORY.replace(". ", ".\n\n"), metadata={"page": 1})
    [whole] = langchain.CoreferenceTransformer(threshold=0, lists=True).transform_documents([source])
    assert SECOND in whole.page_content
    assert (whole.metadata["page"], whole.metadata["antecede_entities"][:2]) == (1, ["Ana Ruiz", "a boat"])
    inner = splitters.RecursiveCharacterTextSplitter(chunk_size=60, chunk_overlap=0)
    _, second = langchain.StandaloneSplitter(inner, rewrite=True, threshold=0).split_documents([source])
    assert (second.page_content[:30], second.metadata["start_index"], second.metadata["page"]) == (SECOND, 35, 1)


def by_tokens(splitters):
    """Cuts between bytes, as a byte-level tokeniser does."""
    tokenizer = splitters.Tokenizer(0, 23, lambda ids: bytes(ids).decode(errors="replace"), lambda s: list(s.encode()))

    class ByTokens:
        def split_text(self, text):
            return splitters.split_text_on_tokens(text=text, tokenizer=tokenizer)

    return ByTokens()


@pytest.mark.parametrize(
    ("kind", "text", "last"),
    [
        ("markdown", "# A\nAna Ruiz came.\n# B\nShe co\xadoperated.", "Ana Ruiz cooperated."),
        ("markdown", "# A\nAna Ruiz came.\n# A\nShe sat down.", "Ana Ruiz came.  \nAna Ruiz sat down."),
        ("markdown", "# A\nEva Lund came. She sat.\n# B\nShe sat.", "Eva Lund sat."),
        (
            "html",
            "<h1>A</h1><p>Ana Ruiz came.</p><h1>B</h1><p>She sold <b>caf&eacute;s</b> in town.</p>",
            "Ana Ruiz sold",
        ),
        ("tokens", "Ana Ruiz came to town 😀. She sat down.", "Ana Ruiz sat down."),
    ],
)
def test_splitters_that_change_their_pieces(splitters, langchain, kind, text, last):
    if kind == "html":
        pytest.importorskip("bs4")
        inner = splitters.HTMLHeaderTextSplitter([("h1", "part")])
    else:
        inner = splitters.MarkdownHeaderTextSplitter([("#", "part")]) if kind == "markdown" else by_tokens(splitters)
    own = [getattr(piece, "page_content", piece) for piece in inner.split_text(text)]
    kept = langchain.StandaloneSplitter(inner).create_documents([text])
    assert [piece.page_content for piece in langchain.original_words(kept)] == own
    assert kept[-1].metadata["end_index"] >= len(text.removesuffix("</p>")) - 1
    assert last[:8] in kept[-1].page_content
    rewritten = langchain.StandaloneSplitter(inner, rewrite=True, threshold=0).split_text(text)
    assert last in rewritten[-1]
    assert "<" not in "".join(rewritten)


@pytest.mark.parametrize("lists", [False, True])
def test_langchain_with_chroma(splitters, langchain, chroma, lists):
    store_class = pytest.importorskip("langchain_chroma").Chroma
    from langchain_core.embeddings import Embeddings

    class HashedWords(Embeddings):
        def embed_documents(self, texts):
            return [embed(text) for text in texts]

        def embed_query(self, text):
            return embed(text)

    inner = splitters.RecursiveCharacterTextSplitter(chunk_size=40, chunk_overlap=0)
    splitter = langchain.StandaloneSplitter(inner, index=antecede.EntityIndex(), lists=lists)
    store = store_class.from_documents(splitter.create_documents([TEXT]), HashedWords(), client=chroma)
    chain = langchain.QuestionRewriter() | store.as_retriever(search_kwargs={"k": 1}) | langchain.original_words
    [found] = chain.invoke({"input": "He studied physics where?", "chat_history": HISTORY})
    assert found.page_content == PARAGRAPHS[4]
    [found] = chain.invoke("Marie Curie studied physics where?")
    assert found.page_content == PARAGRAPHS[1]
    store.add_documents(langchain.CoreferenceTransformer(lists=lists).transform_documents([langchain.Document("Hm.")]))
    if lists:
        assert len(store.get(where={"antecede_entities": {"$contains": "Niels Bohr"}})["ids"]) == 2


def test_langchains_question_rewriter_takes_each_form_of_history(langchain):
    from langchain_core.messages import AIMessage, SystemMessage, ToolMessage

    rewriter, expected = pickle.loads(pickle.dumps(langchain.QuestionRewriter())), "When did Niels Bohr die?"
    noise = [SystemMessage("Tom Hale wrote you."), AIMessage(""), ToolMessage("Tom Hale left.", tool_call_id="1")]
    question = {"role": "user", "content": [{"type": "text", "text": "When did he die?"}]}
    inputs = [
        {"question": "When did he die?", "history": [*HISTORY, *noise]},
        {"input": "When did he die?", "chat_history": [*HISTORY, question]},
        {"messages": [*HISTORY, question]},
        [*HISTORY, question],
    ]
    assert rewriter.batch(inputs) == [expected] * 4
    assert asyncio.run(rewriter.ainvoke(inputs[0])) == expected
    for wrong in ({}, HISTORY, {"input": "Why?", "chat_history": "Human: hello"}, {"input": 3}):
        with pytest.raises(antecede.InputError):
            rewriter.invoke(wrong)


def test_a_history_is_read_once_and_the_result_does_not_depend_on_that(monkeypatch):
    read, add = [], antecede.Conversation.add
    monkeypatch.setattr(
        antecede.Conversation, "add", lambda *given, **more: read.append(given[1]) or add(*given, **more)
    )
    rewriter, history = HistoryRewriter(resolver_for(), {}), []
    for question, answer in [
        ("Who was Niels Bohr?", "A physicist."),
        ("When did he die?", "In 1962."),
        ("Did he ski?", ""),
    ]:
        rewritten = rewriter.rewrite(question, history)
        history += [("User", question), ("Assistant", answer)]
    assert read == [text for _, text in history[:-1]]
    assert rewritten == HistoryRewriter(resolver_for(), {}).rewrite(question, history[:-2]) == "Did Niels Bohr ski?"


def by_paragraphs(core):
    return core.node_parser.TokenTextSplitter(chunk_size=9, chunk_overlap=0, separator="\n\n", tokenizer=str.split)


def test_llamaindex_embeds_the_names_and_keeps_them_from_the_llm(core, llamaindex):
    source = core.Document(text=TEXT, metadata={"entities": "mine"}, excluded_llm_metadata_keys=["entities"])
    source.excluded_embed_metadata_keys = ["entities"]
    splitter = llamaindex.StandaloneSplitter(by_paragraphs(core))
    nodes = splitter([source])
    assert [node.get_content(core.schema.MetadataMode.LLM) for node in nodes] == PARAGRAPHS
    assert [TEXT[node.start_char_idx : node.end_char_idx] for node in nodes] == PARAGRAPHS
    assert "Marie Curie" in nodes[1].get_content(core.schema.MetadataMode.EMBED)
    assert nodes[0].get_content(core.schema.MetadataMode.EMBED) == PARAGRAPHS[0]
    assert (nodes[1].ref_doc_id, nodes[1].metadata["entities"]) == (source.id_, "mine")
    assert [node.metadata for node in asyncio.run(splitter.acall([source]))] == [node.metadata for node in nodes]


def test_llamaindex_rewrites_on_request(core, llamaindex):
    source = core.Document(text=TEXT)
    assert "Marie Curie studied" in llamaindex.CoreferenceTransformer(threshold=0)([source])[0].text
    assert source.text == TEXT
    second = llamaindex.StandaloneSplitter(by_paragraphs(core), rewrite=True, threshold=0)([source])[1]
    assert second.get_content(core.schema.MetadataMode.EMBED) == "Marie Curie studied physics there."


def test_llamaindex_chat_with_chroma(core, llamaindex, chroma):
    store_class = pytest.importorskip("llama_index.vector_stores.chroma").ChromaVectorStore
    from llama_index.core.chat_engine import ContextChatEngine
    from llama_index.core.llms import ChatMessage, MockLLM
    from llama_index.core.memory import ChatMemoryBuffer
    from llama_index.core.retrievers import TransformRetriever

    class HashedWords(core.MockEmbedding):
        def _get_text_embedding(self, text):
            return embed(text)

        _get_query_embedding = _get_text_embedding

    storage = core.StorageContext.from_defaults(vector_store=store_class(chroma.create_collection("lives")))
    splitter = llamaindex.StandaloneSplitter(by_paragraphs(core), index=antecede.EntityIndex())
    nodes = [*splitter([core.Document(text=TEXT)]), *llamaindex.CoreferenceTransformer()([core.Document(text="Hm.")])]
    index = core.VectorStoreIndex(nodes, storage_context=storage, embed_model=HashedWords(embed_dim=256))
    history = [ChatMessage(text, role=role) for role, text in HISTORY]
    memory = ChatMemoryBuffer.from_defaults(history, tokenizer_fn=str.split)
    retriever = TransformRetriever(index.as_retriever(similarity_top_k=1), llamaindex.QuestionRewriter(memory))
    answer = ContextChatEngine.from_defaults(retriever, memory=memory, llm=MockLLM()).chat("He studied physics where?")
    assert [node.text for node in answer.source_nodes] == [PARAGRAPHS[4]]
    # The stand-in LLM answers with its prompt.
    assert PARAGRAPHS[4] in answer.response
    assert "antecede" not in answer.response


def test_llamaindex_components_survive_pickling_and_saving(core, llamaindex, tmp_path):
    resolver = antecede.Resolver(scheme="litbank", known=[antecede.Known("Ana Ruiz", key=7)], narrator="Bo")
    shared = {"index": antecede.EntityIndex(tmp_path / "a.db"), "lists": True, "threshold": 0}
    transformer = llamaindex.CoreferenceTransformer(resolver, **shared)
    splitter = llamaindex.StandaloneSplitter(core.node_parser.SentenceSplitter(), resolver, rewrite=True, **shared)
    for component in (transformer, splitter):
        kind = type(component)
        for copy in (
            pickle.loads(pickle.dumps(component)),
            kind.from_dict(component.to_dict()),
            kind.from_json(component.to_json()),
        ):
            assert (copy.resolver_options, copy.options, copy.lists) == (resolver.options, {"threshold": 0}, True)
            [node] = copy([core.Document(text=STORY)])
            assert node.text == resolver(STORY).rewrite(threshold=0).text
            assert shared["index"].find_key(7).id in node.metadata["antecede_entity_ids"]
    assert b"tiktoken" not in pickle.dumps(splitter)  # a worker would go online for its vocabulary
    with pytest.raises(TypeError, match="give it a path"):
        pickle.dumps(llamaindex.CoreferenceTransformer(index=antecede.EntityIndex()))


TWO_WORKERS = """
import sys
from llama_index.core import Document
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.node_parser import TokenTextSplitter
from antecede import EntityIndex
from antecede.integrations.llamaindex import StandaloneSplitter

index = EntityIndex(sys.argv[1])
splitter = StandaloneSplitter(TokenTextSplitter(chunk_size=12, chunk_overlap=0, separator="\\n\\n"), index=index)
text = "{} moved to Paris.\\n\\nShe studied physics there for many years."
documents = [Document(text=text.format(name), id_=name) for name in sys.argv[2:]]
nodes = IngestionPipeline(transformations=[splitter]).run(documents=documents, num_workers=2)
names = [node.metadata["antecede_names"].split("; ")[0] for node in nodes if node.text.startswith("She")]
assert [node.text for node in splitter(documents)] == [node.text for node in nodes]
print(names, sorted(index.documents()))
"""


def test_a_llamaindex_pipeline_runs_on_two_workers(core, tmp_path):
    names = ["Ana Ruiz", "Marie Curie"]
    done = subprocess.run(
        [sys.executable, "-c", TWO_WORKERS, tmp_path / "a.db", *names], capture_output=True, text=True, timeout=240
    )
    assert done.stdout.splitlines()[-1:] == [f"{names} {names}"], done.stderr
