"""The public front to the pipeline: one text, a stream of them on all cores, or a conversation."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence, Sized
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from operator import is_
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar, overload

from antecede.analysis.scheduling import Progress as Progress  # the shells take it from here
from antecede.analysis.supplied import GivenMention, SpokenSpan, Supplied
from antecede.arrays import Span
from antecede.assembly.transfer import Packed, pack, unpack
from antecede.document import Document
from antecede.errors import InputError, ModelError
from antecede.known.entities import KnownArgument, KnownEntities
from antecede.known.entity import Known
from antecede.known.knowledge import NarratorArgument
from antecede.limits import check_text
from antecede.models.fingerprint import file_stamps
from antecede.models.locations import is_installed
from antecede.parallel import in_groups, ordered_map
from antecede.parallel.dispatch import Dispatcher, Work
from antecede.pipeline import Pipeline
from antecede.pipeline import Request as Request

if TYPE_CHECKING:
    from antecede.conversation.conversation import Conversation

_COST_OF_A_TEXT = 300  # in characters, beside its own: short texts wait most for Python's lock
_TRIAL_TEXT = "When the pilot landed, she thanked her crew."
_TRIAL_MENTIONS = [(5, 14), (23, 26), (35, 38)]
Context = TypeVar("Context")
Item = TypeVar("Item")
Result = TypeVar("Result")


class Resolver(Pipeline):
    """Finds which words of a text refer to the same thing. Call it with a text to get a `Document`.

    A resolver loads its model once. It may then be called from any number of threads, and can be pickled.

    Args:
        engine: What links the mentions: "neural", which is the most accurate, "maxent", "cocktail" or "rules".
            Add "+ranking", "+greedy", "+first" or "+partition" to use its scorer with that chainer. The papers' own
            models, such as "maxent-fm" and "cocktail-paper", run from a `model` that `antecede train` fitted.
        scheme: Whose conventions to follow. "gum" suits general text, "litbank" fiction, and "ontonotes"
            comparison with other systems.
        singletons: Also list the entities that are mentioned only once.
        model: "large", once that model is installed; or a folder that `antecede train` wrote. By default, the model
            that comes with the package.
        threads: How many cores to use. By default, all that the process may.
        known: The entities that you know of, for every call that gives none of its own. See `Known`.
        narrator: Who "I" or "we" is, for every call that names nobody.

    Attributes:
        options: These arguments by name, in a form that makes the same resolver in another process.

    Raises:
        InputError: The engine or scheme is unknown, `threads` is not a positive integer, or `known` or
            `narrator` cannot be used.
        ModelError: The model is missing or damaged, lacks the engine or scheme, or comes from a newer release.

    Example:
        >>> import antecede
        >>> resolver = antecede.Resolver(scheme="litbank")
        >>> doc = resolver("Ana said that she would come.")
        >>> [mention.text for mention in doc.entities[0].mentions]
        ['Ana', 'she']
    """

    def __init__(
        self,
        engine: str = "neural",
        *,
        scheme: str = "gum",
        singletons: bool = False,
        model: str | PathLike[str] | None = None,
        threads: int | None = None,
        known: KnownArgument | None = None,
        narrator: NarratorArgument | None = None,
    ) -> None:
        super().__init__(engine, scheme, singletons, model, threads)
        self._remember(known, narrator)
        self._stamps = file_stamps(self._files())
        self._dispatcher = Dispatcher(partial(_load_for_workers, dict(self.options), self._stamps), self.threads)
        self._as_loaded = self._settings()
        if not is_installed(self.analyser.folder):
            self._try_model()

    def _try_model(self) -> None:
        """Files that do not belong together fail here, and not in the middle of a user's work."""
        try:
            self(_TRIAL_TEXT, mentions=_TRIAL_MENTIONS)
        except (LookupError, ValueError) as error:
            raise ModelError(f"the files of {self._folder} do not belong together: {error}") from error

    def _settings(self) -> tuple[object, ...]:
        knowledge = self.options.get("known"), self.options.get("narrator")
        return self.analyser, self.analyser.config, self.engine, self.scheme, self.singletons, *knowledge

    def __call__(
        self,
        text: str,
        *,
        known: KnownArgument | None = None,
        narrator: NarratorArgument | None = None,
        mentions: Iterable[Span | GivenMention] | None = None,
        words: Iterable[Span | str] | None = None,
        sentences: Iterable[Span] | None = None,
        speakers: Sequence[str | SpokenSpan | None] | None = None,
        markup: str | None = None,
        progress: Progress | None = None,
    ) -> Document:
        """Resolve a text. Whatever else is given is used as it stands, in place of the model's own guess.

        A span is a half-open (start, end) pair of offsets into the text.

        Args:
            text: English text of up to 10,000,000 characters. Markdown and HTML may stay in it.
            known: The entities that you know of, as a list of `Known`. Each one's names join, and no two of them do.
            narrator: Who "I" or "we" is outside others' speech: a name, or a `Known`. The text need not name them.
            mentions: Exactly the phrases to link, as spans or as `GivenMention`.
            words: The words in order, as spans or as strings.
            sentences: The sentences in order, as spans.
            speakers: A name for each of `sentences`, or (start, end, name) triples.
            markup: "markdown" or "html", if the text is written in one. By default, its look decides.
            progress: Called with the number of windows that the encoder has read, and the number in all.

        Returns:
            The text with its entities, mentions, sentences and quotations.

        Raises:
            InputError: The text is not a string or is too long, a span does not fit it, the markup is unknown, or
                `known` or `narrator` cannot be used.
        """
        check_text(text)
        supplied = Supplied.checked(text, mentions, words, sentences, speakers, markup)
        if knowledge := self._knowledge(known, narrator):
            supplied = replace(supplied, knowledge=knowledge)
        with self._scheduler.counted_as_busy():
            return self.link(text, self.analyse(text, supplied, progress))

    @overload
    def pipe(
        self, texts: Iterable[str], *, known: KnownArgument | None = ..., narrator: NarratorArgument | None = ...
    ) -> Iterator[Document]: ...
    @overload
    def pipe(
        self,
        texts: Iterable[tuple[str, Context]],
        *,
        as_tuples: bool = ...,
        known: KnownArgument | None = ...,
        narrator: NarratorArgument | None = ...,
    ) -> Iterator[tuple[Document, Context]]: ...
    def pipe(
        self,
        texts: Iterable[Any],
        *,
        as_tuples: bool = False,
        known: KnownArgument | None = None,
        narrator: NarratorArgument | None = None,
    ) -> Iterator[Any]:
        """Resolve many texts, lazily and on all the resolver's cores. Results are those of single calls.

        It reads ahead, by at most 128 short texts a core, so as to resolve several at a time. With `threads=1` it does
        that only in a list or the like. On Linux, after a second or two of work, worker processes take over from the
        threads. They need no `if __name__ == "__main__"`, and end with the resolver or the program.

        Args:
            texts: Strings, or (text, context) tuples whose context may be anything.
            as_tuples: Also take a list of two items for such a pair. A tuple always is one.
            known: The entities that you know of, in every text.
            narrator: Who "I" or "we" is, in every text.

        Returns:
            In the same order, a document for each string and a (document, context) pair for each pair.

        Raises:
            InputError: `texts` is a single string; or, when its turn comes, a text cannot be resolved.

        Example:
            >>> import antecede
            >>> [(doc.text, key) for doc, key in antecede.Resolver().pipe([("It rained.", 1), ("Bo left.", 2)])]
            [('It rained.', 1), ('Bo left.', 2)]
        """
        if isinstance(texts, str):
            raise InputError("pipe takes an iterable of texts; for one text, call the resolver itself")
        return self._pipe(texts, as_tuples, self._knowing(known, narrator))

    def _pipe(self, items: Iterable[Any], as_tuples: bool, knowing: "Resolver") -> Iterator[Any]:
        contexts: deque[list[Any]] = deque()  # they stay in this process, since they may be anything

        def requests() -> Iterator[Request]:
            for item in items:
                text, *context = item if (as_tuples or isinstance(item, tuple)) and len(item) == 2 else [item]
                check_text(text)
                contexts.append(context)
                yield text, {}

        # Workers have the resolver's own known entities already.
        changed = {name: value for name, value in knowing.options.items() if value is not self.options.get(name)}
        results = self.resolve_all(requests(), **changed)
        if self.threads == 1 and not isinstance(items, Sized):  # its next text may wait for this one's result
            results = (knowing(text) for text, _ in requests())
        with closing(results):
            for result in results:
                if isinstance(result, InputError):
                    raise result
                context = contexts.popleft()
                yield (result, *context) if context else result

    def resolve_all(
        self,
        requests: Iterable[Request],
        progress: Progress | None = None,
        known: KnownEntities | None = None,
        narrator: Known | None = None,
    ) -> Generator[Document | InputError, None, None]:
        """As `resolve_together`, for a stream and on all cores. `known` and `narrator` replace the resolver's own."""
        work = partial(_resolve_group, known, narrator)
        for result in self.spread(work, requests, lambda request: len(request[0]), progress):
            yield Document.from_resolved(unpack(result, self.engine.scorer)) if isinstance(result, Packed) else result

    def spread(
        self,
        work: Work["Resolver", list[Item], list[Result]],
        items: Iterable[Item],
        length: Callable[[Item], int],
        progress: Progress | None = None,
    ) -> Generator[Result, None, None]:
        """What `pipe` and the command line stand on: `hand_over` for each group of a stream's items, on all cores.

        Args:
            work: Gives a result for each item of a group.
            items: Read only a few groups ahead.
            length: Gives an item's number of characters.
            progress: Is passed on to `work`.
        """

        def run(group: list[Item]) -> list[Result]:
            return self.hand_over(work, group, sum(length(item) + _COST_OF_A_TEXT for item in group), progress)

        for results in ordered_map(run, in_groups(items, length), self.threads):
            yield from results

    def hand_over(
        self, work: Work["Resolver", Item, Result], item: Item, characters: int, progress: Progress | None = None
    ) -> Result:
        """`work(resolver, item, progress)`, in a worker process if one is ready, and otherwise in this thread.

        Args:
            work: A module's function, or a `partial` of one. What cannot be pickled runs in this thread.
            item: What to work on.
            characters: How much text that is. Workers start once there has been enough.
            progress: Is called in this thread, wherever `work` runs.
        """
        if type(self) is not Resolver or not all(map(is_, self._settings(), self._as_loaded)):
            return work(self, item, progress)  # a worker would load a different resolver
        return self._dispatcher.run(self, work, item, characters, progress)

    def start_workers(self, patience: float = 0) -> bool:
        """Start the worker processes now. Returns whether they are ready within `patience` seconds."""
        return self._dispatcher.start(patience)

    def conversation(
        self,
        state: dict[str, Any] | None = None,
        *,
        known: KnownArgument | None = None,
        narrator: NarratorArgument | None = None,
    ) -> "Conversation":
        """Begin a chat that is resolved one turn at a time.

        Args:
            state: What `Conversation.to_dict` gave, to go on from there.
            known: The entities that you know of. They are not part of the state, so give them again with it.
            narrator: Who speaks the turns that name no speaker.

        Returns:
            A conversation, whose `add` takes each turn.

        Raises:
            InputError: The state is not a saved conversation, or comes from a newer release.
        """
        # Imported here, so that a first result does not wait for it.
        from antecede.conversation.conversation import Conversation

        resolver = self._knowing(known, narrator)
        knowledge = resolver._knowledge(None, None)
        return Conversation(resolver, state, narrator=knowledge.narrator if knowledge else None)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(shared_resolver, **self.options), ()


def _load_for_workers(options: dict[str, Any], stamps: object) -> Resolver:
    resolver = Resolver(**options)
    if resolver._stamps != stamps:
        raise ModelError("the model's files have changed since the caller loaded them")
    resolver._scheduler.is_in_worker = True
    resolver(_TRIAL_TEXT)  # so that what a first call loads is shared too
    return resolver


def _resolve_group(
    known: KnownEntities | None,
    narrator: Known | None,
    resolver: Resolver,
    requests: list[Request],
    progress: Progress | None,
) -> list[Document | Packed | InputError]:
    results = resolver._knowing(known, narrator).resolve_together(requests, progress)
    return [pack(each) if resolver._scheduler.is_in_worker and isinstance(each, Document) else each for each in results]


@cache
def shared_resolver(
    engine: str = "neural",
    scheme: str = "gum",
    singletons: bool = False,
    model: str | None = None,
    threads: int | None = None,
    known: KnownEntities | None = None,
    narrator: Known | None = None,
) -> Resolver:
    """The process's one resolver with these options, which are those of `Resolver`."""
    return Resolver(
        engine, scheme=scheme, singletons=singletons, model=model, threads=threads, known=known, narrator=narrator
    )


def resolve(text: str, **given: Any) -> Document:
    """Resolve a text with the default resolver, which is loaded once.

    Args:
        text: English text of up to 10,000,000 characters.
        **given: What you already know: `known`, `narrator`, `mentions`, `words`, `sentences`, `speakers` or
            `markup`; and `progress`. `Resolver.__call__` describes them.

    Returns:
        The text with its entities, mentions, sentences and quotations.

    Raises:
        InputError: The text is not a string or is too long, or what is given does not fit it.

    Example:
        >>> import antecede
        >>> [mention.text for mention in antecede.resolve("Ana said that she would come.").mentions]
        ['Ana', 'she']
    """
    return shared_resolver()(text, **given)


def pipe(
    texts: Iterable[Any],
    *,
    as_tuples: bool = False,
    known: KnownArgument | None = None,
    narrator: NarratorArgument | None = None,
) -> Iterator[Any]:
    """Resolve many texts with the default resolver, lazily and on all cores.

    Args:
        texts: Strings, or (text, context) tuples whose context may be anything.
        as_tuples: Also take a list of two items for such a pair. A tuple always is one.
        known: The entities that you know of, in every text.
        narrator: Who "I" or "we" is, in every text.

    Returns:
        In the same order, a document for each string and a (document, context) pair for each pair.

    Raises:
        InputError: `texts` is a single string; or, when its turn comes, a text cannot be resolved.

    Example:
        >>> import antecede
        >>> [doc.rewrite().text for doc in antecede.pipe(["Tom missed the bus. He walked.", "It rained."])]
        ['Tom missed the bus. Tom walked.', 'It rained.']
    """
    return shared_resolver().pipe(texts, as_tuples=as_tuples, known=known, narrator=narrator)
