"""Which texts share runs of the encoder, and which have their windows spread over threads."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from threading import get_ident
from typing import Any

from antecede.analysis.analyser import Analyser, PreparedText
from antecede.analysis.result import Analysis
from antecede.analysis.windows import Window
from antecede.parallel import ordered_map

Progress = Callable[[int, int], object]  # windows read, and windows in all
_MANY_WINDOWS = 32
_WORKERS_THREADS = 4  # for a long text: the other workers want cores too


class Scheduler:
    """Shares a resolver's threads among its calls. No result depends on its choices."""

    def __init__(self, threads: int) -> None:
        self.is_in_worker = False
        self._threads = threads
        self._busy: set[int] = set()  # the threads that are inside a call

    @contextmanager
    def counted_as_busy(self) -> Iterator[None]:
        """Within the block, this thread takes a core that other calls should leave to it."""
        self._busy.add(get_ident())
        try:
            yield
        finally:
            self._busy.discard(get_ident())

    def analyse_all(
        self, analyser: Analyser, texts: Sequence[PreparedText], progress: Progress | None
    ) -> list[Analysis]:
        """Each text's analysis. `progress` hears only of those that are read by themselves, as every long one is."""
        counts = [len(text.windows) for text in texts]
        by_window = [count >= _MANY_WINDOWS or self._threads_for(count) > 1 for count in counts]
        short = [text for text, is_apart in zip(texts, by_window, strict=True) if not is_apart]
        together = iter(analyser.analyse_together(short))
        return [
            self.analyse_by_window(analyser, text, progress) if is_apart else next(together)
            for text, is_apart in zip(texts, by_window, strict=True)
        ]

    def analyse_by_window(self, analyser: Analyser, text: PreparedText, progress: Progress | None) -> Analysis:
        """One text's analysis, on as many threads as it should take. `progress` is called after each window."""

        def map_windows(read: Callable[[Window], Any], windows: list[Window]) -> Iterator[Any]:
            for done, reading in enumerate(ordered_map(read, windows, self._threads_for(len(windows))), 1):
                if progress:
                    progress(done, len(windows))
                yield reading

        return analyser.analyse(text, map_windows)

    def _threads_for(self, windows: int) -> int:
        # More threads than cores slow each other down, so a short text takes only those that other calls leave.
        threads = self._threads
        if self.is_in_worker:
            return 1 if windows < _MANY_WINDOWS else min(threads, _WORKERS_THREADS)
        if windows < _MANY_WINDOWS:
            threads -= len(self._busy - {get_ident()})
        return max(1, min(threads, windows))
