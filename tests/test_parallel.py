import gc
import os
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import STORY, resolver_for
from hypothesis import given, settings
from hypothesis import strategies as st

import antecede
from antecede.analysis.supplied import Supplied
from antecede.chaining.candidates import recent_pairs
from antecede.engines.neural import scoring_ahead
from antecede.evidence import NEURAL_COLUMNS, Pairs
from antecede.evidence.joined import JOINABLE, evidence_of_each
from antecede.models.locations import SHIPPED
from antecede.parallel import in_groups
from antecede.parallel.dispatch import Dispatcher
from antecede.parallel.workers import Workers

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="workers are forked on Linux alone")
PATIENCE = 120  # seconds
PHRASES = ["Ana Ruiz met Bo. ", "She thanked him", ' "I know you," he said. ', "the boat sank, and it ", "\n\n", "?"]
TEXTS = [STORY, "", 'Bo turned to Ana. "I know you," he said. She laughed.', "It rained.", STORY * 30] * 3


@pytest.fixture(scope="module")
def with_workers():
    resolver = antecede.Resolver(threads=2)
    assert resolver.start_workers(PATIENCE)
    return resolver


def process_id(resolver, item, progress):
    return os.getpid()


def count_to(resolver, total, progress):
    for done in range(total):
        progress(done, total)


def fail(resolver, how, progress):
    if how == "killed":
        os.kill(os.getpid(), signal.SIGKILL)
    raise antecede.ModelError(how)


def wait_for_end(process):
    status = Path(f"/proc/{process}/stat")
    for _ in range(100 * PATIENCE):
        try:
            if status.read_text().rpartition(")")[2].split()[0] == "Z":
                return
        except OSError:
            return
        time.sleep(0.01)
    pytest.fail(f"process {process} lives on")


@given(st.lists(st.integers(0, 3000), max_size=300))
def test_groups_hold_every_item_once_and_in_order(lengths):
    groups = list(in_groups(lengths, int))
    assert [item for group in groups for item in group] == lengths
    assert all(0 < len(group) <= 32 for group in groups)


def test_one_thread_never_reads_ahead_in_a_generator():
    results = []

    def texts():
        for asked in range(20):
            assert len(results) == asked
            yield "It rained."

    for document in resolver_for(threads=1).pipe(texts()):
        results.append(document)
    assert len(results) == 20


def test_the_items_before_a_failure_still_come():
    results = resolver_for(threads=2).pipe([*["It rained."] * 19, None, "It rained."])
    assert [next(results).text for _ in range(19)] == ["It rained."] * 19
    with pytest.raises(antecede.InputError, match="NoneType"):
        next(results)


@settings(max_examples=15)
@given(st.lists(st.lists(st.sampled_from(PHRASES), max_size=6).map("".join), max_size=6))
def test_a_result_does_not_depend_on_its_neighbours(texts):
    resolver = resolver_for(threads=1)
    together = resolver.resolve_together([(text, {}) for text in texts])
    assert [each.to_dict() for each in together] == [resolver(text).to_dict() for text in texts]


def test_joined_evidence_is_each_texts_own():
    columns = sorted({*JOINABLE, *NEURAL_COLUMNS})
    texts = [*TEXTS[:4], "The UN, a body that Mr. Roy led, praised itself. The United Nations is his life. Roy left."]
    analyses = [resolver_for().analyse(text, Supplied()) for text in [*texts, "".join(PHRASES) * 2, *texts]]
    blocks = [Pairs(each, *recent_pairs(np.arange(len(each.mentions)), 50)) for each in analyses]
    for block, table in zip(blocks, evidence_of_each(blocks, columns), strict=True):
        assert table.tolist() == [block[name].tolist() for name in columns]


@pytest.mark.parametrize("threads", [1, 2])
def test_scoring_a_long_text_ahead_changes_no_link(monkeypatch, threads):
    monkeypatch.setattr(scoring_ahead, "_LONG_TEXT", 0)
    resolver = resolver_for()
    analysis = resolver.analyse("".join(PHRASES) * 30, Supplied())
    [ahead], plain = scoring_ahead.chain_all(resolver.engine, [analysis], threads), resolver.engine.chain(analysis)
    assert len(plain.links) > 2 * scoring_ahead.BLOCK
    assert [link.antecedent for link in ahead.links] == [link.antecedent for link in plain.links]
    assert [link.log_odds for link in ahead.links] == pytest.approx([link.log_odds for link in plain.links], abs=1e-3)


def test_a_bad_text_does_not_cost_its_neighbours():
    bad = " ", {"mentions": [(0, 5)]}
    first, error, last = resolver_for().resolve_together([(STORY, {}), bad, ("It rained.", {})])
    assert (first.text, type(error), last.text) == (STORY, antecede.InputError, "It rained.")


@on_linux
@pytest.mark.parametrize("knowledge", [{}, {"known": [antecede.Known("Bo", key=7)], "narrator": "Cy"}])
def test_workers_give_what_single_calls_give(with_workers, knowledge):
    assert with_workers.hand_over(process_id, None, 0) != os.getpid()
    contexts = [lambda: None for _ in TEXTS]  # which no pickle could carry
    results = list(with_workers.pipe(zip(TEXTS, contexts, strict=True), **knowledge))
    assert [context for _, context in results] == contexts
    alone = {text: with_workers(text, **knowledge).to_dict() for text in set(TEXTS)}
    assert [document.to_dict() for document, _ in results] == [alone[text] for text in TEXTS]


@on_linux
def test_what_no_worker_could_do_is_done_here(with_workers, monkeypatch):
    assert with_workers.hand_over(lambda *_: os.getpid(), None, 0) == os.getpid()
    monkeypatch.setattr(with_workers, "engine", replace(with_workers.engine, constraints=()))
    assert with_workers.hand_over(process_id, None, 0) == os.getpid()


@on_linux
def test_errors_and_deaths_are_reported_and_leave_the_other_workers(with_workers):
    with pytest.raises(antecede.ModelError, match="damaged"):
        with_workers.hand_over(fail, "damaged", 0)
    with pytest.raises(antecede.AntecedeError, match="was killed"):
        with_workers.hand_over(fail, "killed", 0)
    assert with_workers.hand_over(process_id, None, 0) != os.getpid()


@on_linux
def test_progress_comes_back_and_can_stop_a_worker(with_workers):
    worker, seen = with_workers.hand_over(process_id, None, 0), []

    def progress(done, total):
        seen.append(done)
        if done == 2:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        with_workers.hand_over(count_to, 10**12, 0, progress)
    assert seen == [0, 1, 2]
    wait_for_end(worker)


def test_workers_start_after_enough_work_and_sooner_on_more_cores(monkeypatch):
    started = []
    monkeypatch.setattr(Workers, "start", lambda workers: started.append(workers))

    def calls_without_workers(cores):
        dispatcher, calls = Dispatcher(dict, cores), 0
        started.clear()
        while not started and calls < 1000:
            calls += dispatcher.run(None, lambda *_: 1, None, 2000)
        return calls

    assert 1 < calls_without_workers(16) < calls_without_workers(2) < calls_without_workers(1) == 1000


@on_linux
def test_workers_end_with_their_resolver():
    resolver = antecede.Resolver(threads=2)
    assert resolver.start_workers(PATIENCE)
    worker = resolver.hand_over(process_id, None, 0)
    del resolver
    gc.collect()
    wait_for_end(worker)


@on_linux
def test_workers_refuse_files_that_have_changed(tmp_path):
    shutil.copytree(SHIPPED, folder := tmp_path / "mine")
    resolver = antecede.Resolver(model=folder, threads=2)
    with (folder / "config.json").open("a") as file:
        file.write("\n")
    assert not resolver.start_workers(PATIENCE)
    assert list(resolver.pipe([STORY])) == [resolver(STORY)]


@on_linux
def test_a_script_needs_no_main_guard_may_fork_and_leaves_no_worker_when_killed(tmp_path):
    (script := tmp_path / "script.py").write_text(f"""
import os, sys, antecede
print("once", flush=True)
resolver = antecede.Resolver(threads=2)
assert resolver.start_workers({PATIENCE})
def own(resolver, item, progress):
    return os.getpid()
assert resolver.hand_over(own, None, 0) == os.getpid()
before = list(resolver.pipe([{STORY!r}] * 3))
if not os.fork():
    sys.exit(list(resolver.pipe([{STORY!r}] * 3)) != before)
assert os.wait()[1] == 0
assert list(resolver.pipe([{STORY!r}] * 3)) == before and resolver.start_workers()
print("done", flush=True)
os.kill(os.getpid(), 9)
""")
    # The workers hold the pipe of messages, which closes only when the last has gone.
    done = subprocess.run([sys.executable, "-W", "ignore", script], capture_output=True, timeout=PATIENCE)
    assert (done.stdout, done.stderr) == (b"once\ndone\n", b"")
