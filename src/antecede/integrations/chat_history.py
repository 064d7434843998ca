"""Rewriting a question from a framework's list of messages, which is handed over whole with each question."""

from collections import OrderedDict
from collections.abc import Sequence
from hashlib import sha256
from threading import Lock
from typing import Any

from antecede.limits import check_text
from antecede.resolver import Resolver
from antecede.rewriting.rewriter import RewriteOptions

USER, ASSISTANT = "User", "Assistant"
_STEP = 50  # messages. Between one and two such steps of a long history are read, whatever has been kept.
_STATES_KEPT = 256


class HistoryRewriter:
    """Keeps the states of the latest chats, so that each message is read once. Threads may share it.

    Args:
        resolver: What reads the messages.
        options: Those of `Conversation.add`. For a search, `nominals` and `once_per_sentence` are on by default.
    """

    def __init__(self, resolver: Resolver, options: dict[str, Any]) -> None:
        self._resolver = resolver
        self._options = {"nominals": True, "once_per_sentence": True} | options
        RewriteOptions(**self._options)  # a wrong option fails here, and not at the first question
        self._states: OrderedDict[bytes, dict[str, Any]] = OrderedDict()  # by the digest of the messages so far
        self._lock = Lock()

    def rewrite(self, question: str, history: Sequence[tuple[str, str]]) -> str:
        """The user's question, made to stand alone after the (speaker, text) pairs of the history."""
        check_text(question)
        messages = [(speaker, text) for speaker, text in history if text.strip()]
        if messages[-1:] == [(USER, question)]:  # some programs store the question before they search
            del messages[-1]
        messages = messages[max(0, len(messages) // _STEP - 1) * _STEP :]
        digests = _digests([*messages, (USER, question)])
        with self._lock:
            done = next((count for count in range(len(messages), 0, -1) if digests[count] in self._states), 0)
            state = self._states.get(digests[done])
        talk = self._resolver.conversation(state)
        for speaker, text in messages[done:]:
            talk.add(text, speaker)
        self._keep(digests[-2], talk.to_dict())  # for a question that is edited and asked again
        turn = talk.add(question, USER, **self._options)
        self._keep(digests[-1], talk.to_dict())
        return turn.rewritten

    def _keep(self, digest: bytes, state: dict[str, Any]) -> None:
        with self._lock:
            self._states[digest] = state
            self._states.move_to_end(digest)
            if len(self._states) > _STATES_KEPT:
                self._states.popitem(last=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return HistoryRewriter, (self._resolver, self._options)


def _digests(messages: Sequence[tuple[str, str]]) -> list[bytes]:
    """Of no message, of the first, of the first two, and so on."""
    digests = [b""]
    for message in messages:
        digests.append(sha256(digests[-1] + ascii(message).encode()).digest())
    return digests
