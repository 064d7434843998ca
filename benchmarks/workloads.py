"""The timed work of speed.py: `WORKLOAD TIMER MODEL ARGUMENTS`. Each runs in a process of its own, and prints JSON."""

import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path

from timing import Timer, drain, memory_of, pieces, seconds_of

import antecede
from antecede.analysis.supplied import Supplied
from antecede.files import read_text
from antecede.formats.inputs import Record
from antecede.formats.outputs import Output
from antecede.models.runtime import Graph, run_each
from antecede.parallel import in_groups, ordered_map

PATIENCE = 60  # seconds


def started(model, engine="neural", threads=None):
    """A resolver as it is some seconds into a long job, when its workers have taken over."""
    resolver = antecede.Resolver(engine, model=model, threads=threads)
    resolver.start_workers(PATIENCE)
    return resolver


def pipe(timer, model, sizes, engine="neural"):
    resolver = started(model, engine)
    return [timer.rates(lambda texts: drain(resolver.pipe(texts)), size) for size in sizes]


def single_calls(timer, model, sizes):
    resolver = antecede.Resolver(model=model)
    return [timer.rates(lambda texts: drain(map(resolver, texts)), size) for size in sizes]


def encoder_alone(timer, model, sizes):
    """The encoder's graph on ready input, on all cores: the limit for everything else."""
    resolver = antecede.Resolver(model=model)
    analyser = resolver.analyser

    def prepare(texts):
        prepared = [analyser.prepare(text, Supplied()) for text in texts]
        inputs = [analyser._encoder_input(text, window) for text in prepared for window in text.windows]
        return list(in_groups(inputs, lambda each: 6 * len(each["pieces"])))

    def work(groups):
        drain(ordered_map(partial(run_each, analyser._encoder), groups, resolver.threads))

    return [timer.rates(work, size, prepare) for size in sizes]


def lock(timer, model, sizes):
    """Upper bounds on the share of the work that is done under the caller's lock, on threads and with workers."""
    in_graphs, run = [], Graph._run

    def timed_run(graph, inputs):
        before = time.thread_time()
        outputs = run(graph, inputs)
        in_graphs.append(time.thread_time() - before)
        return outputs

    Graph._run = timed_run
    alone, with_workers, shares = started(model, threads=1), started(model, threads=2), []
    for size in sizes:
        texts, count, runs = pieces(timer.data, size), max(2, round(1200 * timer.seconds / size)), []
        for _ in range(1 + timer.runs):
            batch = list(islice(texts, count))
            in_graphs.clear()
            whole = seconds_of(drain, alone.pipe(batch), clock=time.process_time)
            in_caller = seconds_of(drain, with_workers.pipe(batch), clock=time.process_time)
            runs.append((1 - sum(in_graphs) / whole, in_caller / whole))
        shares.append(list(zip(*runs[1:], strict=True)))
    return shares


def memory(timer, model, cores):
    resolver = started(model, threads=cores)
    drain(resolver.pipe(islice(pieces(timer.data, 200), 4 * cores)))
    return memory_of(os.getpid())


def uses(timer, model, size):
    """Each use's time on one core, as a share of the time that `pipe` took on all cores."""
    resolver = antecede.Resolver(model=model, threads=1)
    [pipe_rates] = pipe(Timer(timer.data, timer.runs, timer.seconds / 3), model, [size])

    def writing(format):
        output = Output(format)
        return lambda document: output.render(Record(1, document.text, ""), document)

    steps = {"rewriting": antecede.Document.rewrite}
    steps |= {
        f"writing {each}": writing(each) for each in ("chunks", "jsonl", "json", "html", "mentions.csv", "conllu")
    }
    texts, count = pieces(timer.data, size), max(1, round(1000 * timer.seconds / size))
    shares = {name: [] for name in steps}
    for pipe_rate in [pipe_rates[0], *pipe_rates]:
        documents = list(resolver.pipe(islice(texts, count)))
        for name, step in steps.items():
            shares[name].append(seconds_of(drain, map(step, documents)) * pipe_rate / (count * size))
    return {name: runs[1:] for name, runs in shares.items()}


def integrations(timer, model, size):
    import spacy
    from langchain_core.documents import Document
    from langchain_text_splitters import RecursiveCharacterTextSplitter
    from llama_index.core import Document as Node
    from llama_index.core.node_parser import TokenTextSplitter

    from antecede.integrations import langchain, llamaindex

    nlp = spacy.blank("en")
    resolver = nlp.add_pipe("antecede", config={"model": model}).resolver
    by_characters = langchain.StandaloneSplitter(
        RecursiveCharacterTextSplitter(chunk_size=500, chunk_overlap=50), resolver
    )
    by_words = llamaindex.StandaloneSplitter(
        TokenTextSplitter(chunk_size=90, chunk_overlap=10, tokenizer=str.split), resolver
    )
    for each in {resolver, by_words._resolver()}:
        each.start_workers(PATIENCE)
    return {
        "spaCy": timer.rates(lambda texts: drain(nlp.pipe(texts)), size),
        "LangChain's splitter": timer.rates(by_characters.split_documents, size, lambda texts: [*map(Document, texts)]),
        "LlamaIndex's splitter": timer.rates(by_words, size, lambda texts: [Node(text=text) for text in texts]),
        "`antecede serve`, with 32 clients": _server(timer, model, size),
    }


def _server(timer, model, size):
    import httpx

    command = [sys.executable, "-m", "antecede", "serve", "--port", "0", "--model", model]
    server = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    try:
        address = next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
        with httpx.Client(base_url=address, timeout=600, trust_env=False) as client, ThreadPoolExecutor(32) as pool:

            def post(text):
                client.post("/resolve", json={"text": text}).raise_for_status()

            return timer.rates(lambda texts: drain(pool.map(post, texts)), size)
    finally:
        server.terminate()


def novel(timer, model, words):
    resolver = antecede.Resolver(model=model)
    whole = re.findall(r"\S+\s*", read_text(Path(timer.data, "corpora/litbank/original/1023_bleak_house.txt")))
    return [seconds_of(resolver, "".join(whole[:count])) for count in (words // 10, words)]


def awkward(timer, model):
    resolver = antecede.Resolver(model=model)
    texts = {
        "500,000 characters of words and punctuation, no space": ("international-relationships." * 18_000)[:500_000],
        "One word of 2,000,000 letters": "x" * 2_000_000,
        "15,000 pronouns in a row": "he she it " * 5000,
    }
    return {
        name: [seconds_of(resolver, text[: len(text) // share]) for share in (10, 1)] for name, text in texts.items()
    }


if __name__ == "__main__":
    workload, timer, model, arguments = sys.argv[1:]
    print(json.dumps(globals()[workload](Timer(**json.loads(timer)), model, *json.loads(arguments))))
