"""The speed and memory tables of docs/speed.md, with fastcoref in the same run. Run it on an idle Linux machine."""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path
from statistics import median
from threading import Thread
from typing import NamedTuple

from common import ROOT, parser, publish
from timing import Timer, memory_of, pieces

from antecede.training.card import markdown_table

HERE = Path(__file__).parent
SIZES = (20, 200, 1000)  # words in a text
SIZE_HEADINGS = [f"{size:,} words" for size in SIZES]
ANTECEDE = [sys.executable, "-m", "antecede"]
CLASSICAL = ("maxent", "cocktail", "rules")
COMMAND_WORDS = 8000  # for each second of a run
MEMORY_INTERVAL = 1  # seconds


class Run(NamedTuple):
    output: str
    seconds: float
    peak: int  # MB, with its workers'


def run(*command):
    peaks = [0]

    def watch():
        while process.returncode is None:
            time.sleep(MEMORY_INTERVAL)
            peaks.append(memory_of(process.pid))

    started = time.perf_counter()
    with subprocess.Popen(
        list(map(str, command)), stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        Thread(target=watch, daemon=True).start()
        output, messages = process.communicate()
    if process.returncode:
        sys.exit(messages)
    return Run(output, time.perf_counter() - started, round(max(peaks)))


def spread(values, form=",.0f"):
    """As "9,100 ±2%": the median, and half the range."""
    middle = median(values)
    return f"{middle:{form}} ±{(max(values) - min(values)) / 2 / middle:.0%}"


class Benchmark:
    def __init__(self, options, scratch):
        self.options, self.scratch = options, scratch
        self.timer = Timer(str(options.data), options.runs, options.seconds)

    def table(self, name, headings, rows):
        if self.options.print_only or self.options.model != "default" or self.options.size != 200:
            print(markdown_table(headings, rows), flush=True)
        else:
            publish("speed.md", name, headings, rows)

    def workload(self, name, *arguments, model=None, timer=None):
        settings = json.dumps(asdict(timer or self.timer))
        done = run(
            sys.executable, HERE / "workloads.py", name, settings, model or self.options.model, json.dumps(arguments)
        )
        return done._replace(output=json.loads(done.output.splitlines()[-1]))

    def rival(self, *sizes):
        home = self.options.fastcoref
        worker = home / "bin/python", HERE / "fastcoref_worker.py"
        if not (home / "model" / "origin").exists():
            run(sys.executable, "-m", "venv", home)
            for packages in (["torch==2.13.0"], ["fastcoref==2.1.6", "transformers==4.57.6"]):
                run(home / "bin/pip", "install", *packages)
            run(*worker, "prepare", home / "model")
        # Without the limits on threads that the caller's environment may have, so that PyTorch takes every core.
        unlimited = "env", "-u", "OMP_NUM_THREADS", "-u", "MKL_NUM_THREADS", "-u", "OPENBLAS_NUM_THREADS"
        done = run(*unlimited, *worker, "time", home / "model", json.dumps(asdict(self.timer)), *sizes)
        return done._replace(output=json.loads(done.output.splitlines()[-1]))

    def corpus_file(self, size, words):
        texts = list(islice(pieces(self.options.data, size), max(1, round(words / size))))
        (path := self.scratch / "in.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return path, len(texts) * size

    def command(self, *arguments):
        """An argument "OUT..." names a file in a fresh folder."""
        shutil.rmtree(folder := self.scratch / "out", ignore_errors=True)
        folder.mkdir()
        named = (folder / str(each).lower() if str(each).startswith("OUT") else each for each in arguments)
        return run(*ANTECEDE, *named, "--model", self.options.model)

    def throughput(self):
        theirs = self.rival(*SIZES)
        origin = (self.options.fastcoref / "model" / "origin").read_text()
        rows = [(f"fastcoref, on {origin}", *map(spread, theirs.output), theirs.peak)]
        for name, workload, model in [
            ("`pipe`", "pipe", None),
            ("The encoder alone", "encoder_alone", None),
            ("Single calls", "single_calls", None),
            ("`large`, `pipe`", "pipe", "large"),
        ]:
            ours = self.workload(workload, SIZES, model=model)
            both = zip(ours.output, theirs.output, strict=True)
            rows.append(
                (name, *(f"{spread(own)} ({median(own) / median(other):.1f}×)" for own, other in both), ours.peak)
            )
        self.table("throughput", ["Words a second", *SIZE_HEADINGS, "Peak MB"], rows)

    def lock(self):
        shares = self.workload("lock", SIZES).output
        rows = []
        for place, name in enumerate(["On threads", "With workers"]):
            runs = [each[place] for each in shares]
            cells = (spread([100 * share for share in each], ".1f") for each in runs)
            rows.append((name, *cells, " to ".join(f"{1 / pick(map(median, runs)):.0f}" for pick in (max, min))))
        self.table("lock", ["% under the lock", *SIZE_HEADINGS, "Cores that one caller can fill"], rows)

    def memory(self):
        cores = (1, 2, 8)
        rows = [
            (f"`{model}`", *(round(self.workload("memory", count, model=model).output) for count in cores))
            for model in ("default", "large")
        ]
        self.table("memory", ["MB", *(f"`threads={count}`" for count in cores)], rows)

    def corpus(self):
        half = replace(self.timer, runs=2)
        [before] = self.workload("pipe", [self.options.size], timer=half).output
        path, words = self.corpus_file(self.options.size, self.options.corpus_words)
        done = self.command("batch", path, "-o", "OUT.jsonl")
        [after] = self.workload("pipe", [self.options.size], timer=half).output
        rate, share = words / done.seconds, words / done.seconds / median(before + after)
        row = f"{words:,}", done.seconds, f"{rate:,.0f}", spread(before + after), f"{share:.0%}", done.peak
        self.table("batch", ["Words", "Seconds", "Words a second", "`pipe`", "Share of `pipe`", "Peak MB"], [row])

    def interfaces(self):
        size, brief = self.options.size, replace(self.timer, seconds=self.timer.seconds * 2 / 3)
        rates = {"`pipe`": self.workload("pipe", [size], timer=brief).output[0]}
        for engine in CLASSICAL:
            [rates[f"`pipe`, engine `{engine}`"]] = self.workload("pipe", [size], engine, timer=brief).output
        rates |= self.workload("integrations", size, timer=brief).output
        path, words = self.corpus_file(size, COMMAND_WORDS * self.timer.seconds)
        for name, arguments in {
            "resolve": ["resolve", path, "-o", "OUT.jsonl"],
            "resolve --to html": ["resolve", path, "-o", "OUT.html"],
            "rewrite": ["rewrite", path, "-o", "OUT.jsonl"],
            "index add": ["index", "add", "OUT.db", path],
        }.items():
            runs = [words / self.command(*arguments).seconds for _ in range(self.timer.runs)]
            rates[f"`antecede {name}`, with start-up"] = runs
        rows = [(name, spread(runs), f"{median(runs) / median(rates['`pipe`']):.0%}") for name, runs in rates.items()]
        self.table("interfaces", ["Interface", "Words a second", "Share of `pipe`"], rows)

    def uses(self):
        cases = [(model, size) for model in ("default", "large") for size in (20, 1000)]
        columns = [self.workload("uses", size, model=model).output for model, size in cases]
        rows = [(name, *(spread([100 * run for run in each[name]], ".1f") for each in columns)) for name in columns[0]]
        self.table("uses", ["% of `pipe`'s time", *(f"`{model}`, {size:,} words" for model, size in cases)], rows)

    def start(self):
        (text := self.scratch / "one.txt").write_text("Ana said that she would come.")
        program = f"import antecede; antecede.resolve({text.read_text()!r})"
        starts = {
            "fastcoref": self.rival,
            "`antecede.resolve`": lambda: run(sys.executable, "-c", program),
            "`antecede resolve`": lambda: run(*ANTECEDE, "resolve", text),
            "`antecede resolve --engine cocktail`": lambda: run(*ANTECEDE, "resolve", text, "--engine", "cocktail"),
            "`antecede resolve --model large`": lambda: run(*ANTECEDE, "resolve", text, "--model", "large"),
        }
        rows = [(name, spread([go().seconds for _ in range(self.timer.runs)], ".2f")) for name, go in starts.items()]
        self.table("start", ["", "Seconds"], rows)

    def novel(self):
        rows = []
        for model, words in (("default", self.options.novel_words), ("large", self.options.novel_words // 3)):
            (tenth, whole), _, peak = self.workload("novel", words, model=model)
            rows.append((f"`{model}`", f"{words:,}", whole, f"{words / whole:,.0f}", whole / tenth, peak))
        self.table("novel", ["Model", "Words", "Seconds", "Words a second", "Times its first tenth", "Peak MB"], rows)

    def awkward(self):
        rows = [
            (name, f"{whole:.2f}", f"{tenth:.2f}") for name, (tenth, whole) in self.workload("awkward").output.items()
        ]
        self.table("awkward", ["Text", "Seconds", "Its first tenth"], rows)


PARTS = ["throughput", "lock", "memory", "corpus", "interfaces", "uses", "start", "novel", "awkward"]

if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    arguments.add_argument("--runs", type=int, default=3)
    arguments.add_argument("--seconds", type=float, default=3, help="of each run")
    arguments.add_argument("--fastcoref", type=Path, default=ROOT / "runs" / "fastcoref", help="its environment")
    arguments.add_argument("--print-only", action="store_true", help="leave docs/speed.md as it is")
    arguments.add_argument("--model", default="default", help="in place of the default; implies --print-only")
    arguments.add_argument("--size", type=int, default=200, help="of a text in corpus and interfaces; likewise")
    arguments.add_argument("--corpus-words", type=int, default=1_000_000)
    arguments.add_argument("--novel-words", type=int, default=150_000)
    options = arguments.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(options, Path(scratch))
        for part in options.only:
            getattr(benchmark, part)()
