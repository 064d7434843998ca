"""The retrieval table of docs/rewriting.md: how often a search finds the chunk that answers a question.

The stories and questions are FairytaleQA's. All the stories share one index. The embedder is downloaded on first use.
"""

import gzip
import json
from bisect import bisect_right
from functools import cache

import numpy as np
import onnxruntime
from common import parser, publish
from huggingface_hub import hf_hub_download
from nltk.stem import PorterStemmer
from sklearn.feature_extraction.text import CountVectorizer
from tokenizers import Tokenizer

from antecede import Resolver

SIZES = (250, 1000)
TOP = 5
EMBEDDER = "Xenova/all-MiniLM-L6-v2"
MOST_PIECES = 256  # as sentence-transformers cuts this model's input
K1, B = 1.2, 0.75
RESAMPLES = 2000
BASELINE = "Title, then the chunk"
ARMS = {
    "Plain chunk": ("default", lambda chunk: chunk.original),
    BASELINE: ("default", lambda chunk: f"{chunk.title}\n{chunk.original}"),
    "Title, then `chunk.text`": ("default", lambda chunk: f"{chunk.title}\n{chunk.text}"),
    "`chunk.search_text` with the title": ("default", lambda chunk: chunk.search_text),
    "The same, with `large`": ("large", lambda chunk: chunk.search_text),
}


def bm25_scores(questions, texts):
    """(questions, texts), over Porter stems without stop words."""
    words, stem = CountVectorizer(stop_words="english").build_analyzer(), cache(PorterStemmer().stem)
    vectorizer = CountVectorizer(analyzer=lambda text: map(stem, words(text)), dtype=float)
    counts = vectorizer.fit_transform(texts).tocoo()
    lengths = np.bincount(counts.row, counts.data, len(texts))
    holders = np.bincount(counts.col)
    rarity = np.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
    damping = K1 * (1 - B + B * lengths[counts.row] / lengths.mean())
    counts.data = rarity[counts.col] * counts.data * (K1 + 1) / (counts.data + damping)
    return (vectorizer.transform(questions).sign() @ counts.T).toarray()


@cache
def embedder():
    tokenizer = Tokenizer.from_file(hf_hub_download(EMBEDDER, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_PIECES)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return tokenizer, onnxruntime.InferenceSession(hf_hub_download(EMBEDDER, "onnx/model_quantized.onnx"), options)


@cache
def embedding(text):
    """One text a call, since an int8 model's result would depend on the rest of its batch."""
    tokenizer, session = embedder()
    pieces = np.array([tokenizer.encode(text).ids])
    inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces), "token_type_ids": np.zeros_like(pieces)}
    vector = session.run(None, inputs)[0][0].mean(axis=0)
    return vector / np.linalg.norm(vector)


def embedding_scores(questions, texts):
    return np.array(list(map(embedding, questions))) @ np.array(list(map(embedding, texts))).T


def resolved(stories, model):
    return list(Resolver(model=model).pipe(story["text"] for story in stories))


def cut(stories, documents, size):
    """Each model's chunks, cut alike, and the number of the chunk in which each question's answer begins."""
    chunks, answers = {model: [] for model in documents}, []
    for number, story in enumerate(stories):
        spans = [(chunk.start, chunk.end) for chunk in documents["default"][number].chunks(size)]
        starts = [start for start, _ in spans]
        answers += [len(chunks["default"]) + max(0, bisect_right(starts, at) - 1) for _, at in story["questions"]]
        for model, own in documents.items():
            chunks[model] += own[number].chunks(title=story["title"], spans=spans)
    return chunks, np.array(answers)


def gain(hits, baseline, story_of):
    """Points over the baseline, with a 95% interval from resampling the stories."""
    sums, sizes = np.bincount(story_of, hits - baseline), np.bincount(story_of)
    drawn = np.random.default_rng(0).integers(len(sums), size=(RESAMPLES, len(sums)))
    low, high = np.percentile(100 * sums[drawn].sum(axis=1) / sizes[drawn].sum(axis=1), [2.5, 97.5])
    return f"{100 * (hits - baseline).mean():+.1f} ({low:.1f} to {high:.1f})"


def main(data):
    with gzip.open(data / "tasks" / "stories.jsonl.gz", "rt", encoding="utf-8") as lines:
        stories = [json.loads(line) for line in lines]
    questions = [question for story in stories for question, _ in story["questions"]]
    story_of = np.array([number for number, story in enumerate(stories) for _ in story["questions"]])
    documents = {model: resolved(stories, model) for model in ("default", "large")}
    columns = {}
    for size in SIZES:
        chunks, answers = cut(stories, documents, size)
        for search, scores in (("BM25", bm25_scores), ("Embeddings", embedding_scores)):
            hits = {}
            for arm, (model, text_of) in ARMS.items():
                best = np.argsort(-scores(questions, list(map(text_of, chunks[model]))), kind="stable")[:, :TOP]
                hits[arm] = (best == answers[:, None]).any(axis=1).astype(float)
            ours = hits["`chunk.search_text` with the title"]
            cells = [f"{100 * each.mean():.1f}" for each in hits.values()]
            columns[f"{search}, {size:,}"] = [*cells, gain(ours, hits[BASELINE], story_of)]
    labels = [*ARMS, "Gain of `search_text` over the title alone"]
    publish("rewriting.md", "retrieval", ["Indexed text", *columns], list(zip(labels, *columns.values(), strict=True)))


if __name__ == "__main__":
    main(parser(__doc__).parse_args().data)
