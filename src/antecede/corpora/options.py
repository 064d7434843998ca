"""What every reader of annotation is told."""

from collections.abc import Callable
from dataclasses import dataclass

from antecede.errors import InputError

OnError = Callable[[InputError], object]


@dataclass(frozen=True)
class AnnotationOptions:
    """How to read annotated files."""

    encoding: str | None = None
    gold: bool = False  # of a file that holds both gold and predicted chains, read the gold ones
    on_error: OnError | None = None
    text_only: bool = False  # the text is to be resolved, so chains that are not understood do not matter
    is_response: bool = False  # it is to be scored, so a task's prediction comes before its annotation

    def fail(self, error: InputError) -> None:
        """Report a file or line that cannot be read. With nobody to report it to, the reading stops."""
        if self.on_error is None:
            raise error
        self.on_error(error)
