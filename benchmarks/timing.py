"""How speed.py's workloads are timed. It needs only the standard library, since fastcoref's environment runs it too."""

import gzip
import json
import re
import time
from dataclasses import dataclass
from itertools import islice, zip_longest
from pathlib import Path

GENRES = ("news", "biography", "travel", "science")
_WARMING_WORDS = 2000
_MOST_WORDS = 2000  # of an article, so that a run holds several
_ARTICLES_TUNED_ON = 40  # of each genre: the code was profiled on some of these, so they are not timed


def pieces(data, size):
    """Texts of `size` words, cut in turn from articles of each genre. None comes twice, so no cache flatters a run."""
    for lines in islice(zip_longest(*(_lines(data, genre) for genre in GENRES)), _ARTICLES_TUNED_ON, None):
        for line in filter(None, lines):
            words = re.findall(r"\S+\s*", json.loads(line)["text"])[:_MOST_WORDS]
            starts = range(0, len(words) - size + 1, size)
            yield from ("".join(words[start : start + size]).rstrip() for start in starts)


def _lines(data, genre):
    with gzip.open(Path(data, "corpora", "unlabelled", f"{genre}.jsonl.gz"), "rt", encoding="utf-8") as lines:
        yield from lines


@dataclass(frozen=True)
class Timer:
    data: str
    runs: int
    seconds: float  # of each run

    def rates(self, work, size, prepare=list):
        """Words a second in each run of `work(prepare(texts))`. A first run warms it up, and sizes the others."""
        texts, count, rates = pieces(self.data, size), max(2, _WARMING_WORDS // size), []
        work(prepare(list(islice(texts, max(2, count // 10)))))
        for _ in range(1 + self.runs):
            batch = list(islice(texts, count))
            ready = prepare(batch)
            rates.append(len(batch) * size / seconds_of(work, ready))
            count = max(2, round(rates[-1] * self.seconds / size))
        return rates[1:]


def seconds_of(work, *arguments, clock=time.perf_counter):
    started = clock()
    work(*arguments)
    return clock() - started


def drain(results):
    for _ in results:
        pass


def memory_of(process):
    """Megabytes that a process and its descendants hold, with each shared page counted once. Linux only."""
    try:
        own = int(re.search(r"Pss:\s+(\d+)", Path(f"/proc/{process}/smaps_rollup").read_text())[1]) / 1024
        return own + sum(map(memory_of, _children(process)))
    except (OSError, TypeError):  # it has just ended
        return 0


def _children(process):
    for status in Path("/proc").glob("[0-9]*/stat"):
        try:
            if status.read_text().rpartition(")")[2].split()[1] == str(process):
                yield status.parent.name
        except OSError:
            continue
