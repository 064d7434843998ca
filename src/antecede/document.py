"""The result of resolving a text: its data, with a method for each package that uses that data.

Each method imports its package when it is called, so that a first result does not wait for any of them.
"""

from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from antecede.arrays import Span
from antecede.errors import CorrectionError
from antecede.resolved.corrections import Correction
from antecede.resolved.explanation import Candidate, Explanation
from antecede.resolved.parts import Entity, Mention, Quotation, Sentence
from antecede.resolved.text import ResolvedText

if TYPE_CHECKING:
    from antecede.rewriting.chunks import Chunk
    from antecede.rewriting.edits import Rewritten

# Stored pickles look for a document's parts in this module.
__all__ = ["Candidate", "Document", "Entity", "Explanation", "Mention", "Quotation", "Sentence"]


class Document(ResolvedText):
    """A text with the entities that it mentions, as a `Resolver` gives it.

    Offsets are half-open, count code points, and index `text`. A document can be pickled. Two are equal if their
    texts, entities, quotations, syntax and settings are.

    Attributes:
        text: The text exactly as it was given.
        entities: The entities, in order of first mention. Those mentioned once are here only with `singletons=True`.
        mentions: The mentions of `entities`, in the order of the text.
        all_entities: As `entities`, always with those mentioned once.
        all_mentions: The mentions of `all_entities`.
        sentences: The sentences, in order.
        quotations: Direct speech, with its speakers and addressees.
        corrections: Those that `correct` has applied, in order.

    Example:
        >>> import antecede
        >>> doc = antecede.resolve("Ana said that she would come.")
        >>> [(entity.name, [mention.text for mention in entity.mentions]) for entity in doc.entities]
        [('Ana', ['Ana', 'she'])]
    """

    @staticmethod
    def from_resolved(resolved: ResolvedText) -> "Document":
        """The document over the data that assembly or the stored form gives. Nothing is copied."""
        return Document(**{field.name: getattr(resolved, field.name) for field in fields(ResolvedText)})

    def rewrite(
        self,
        *,
        threshold: float | None = None,
        nominals: bool = False,
        first_and_second_person: bool = False,
        once_per_sentence: bool = False,
        keep_quotations: bool = False,
    ) -> "Rewritten":
        """Replace third-person pronouns with what they stand for, where that is sure enough.

        Args:
            threshold: Replace only where the name is at least this likely to be right, from 0 to 1. By default, the
                value tuned for the engine and scheme.
            nominals: Also replace definite descriptions, such as "the firm", with names or fuller descriptions.
            first_and_second_person: Also replace "I", "we" and "you" where the speaker is named.
            once_per_sentence: Leave a pronoun alone if its sentence already names its entity.
            keep_quotations: Change nothing inside quotation marks.

        Returns:
            The new text, with its edits, and the reason for each pronoun that was left alone.

        Raises:
            InputError: The threshold is not from 0 to 1.

        Example:
            >>> import antecede
            >>> antecede.resolve("Tom missed the bus. He's walking.").rewrite().text
            'Tom missed the bus. Tom is walking.'
        """
        from antecede.rewriting.rewriter import RewriteOptions, Rewriter

        options = RewriteOptions(threshold, nominals, first_and_second_person, once_per_sentence, keep_quotations)
        return Rewriter(self, options).rewrite(0, len(self.text))

    def chunks(
        self,
        size: int = 1000,
        title: str | None = None,
        *,
        spans: Iterable[Span] | None = None,
        threshold: float | None = None,
        nominals: bool = False,
        first_and_second_person: bool = False,
        once_per_sentence: bool = False,
        keep_quotations: bool = False,
    ) -> list["Chunk"]:
        """Cut the text into pieces, each of which can be found and read without the rest.

        Args:
            size: The most characters of the original in a piece. Cuts fall at paragraphs and sentences if they can.
            title: The document's title, which each piece's `search_text` then holds.
            spans: Your own pieces as (start, end), in place of `size`. They may overlap.
            threshold: As for `rewrite`.
            nominals: As for `rewrite`.
            first_and_second_person: As for `rewrite`.
            once_per_sentence: As for `rewrite`.
            keep_quotations: As for `rewrite`.

        Returns:
            The pieces, in order.

        Raises:
            InputError: The size is not positive, a span is empty or outside the text, or the threshold is not from
                0 to 1.

        Example:
            >>> import antecede
            >>> first, second = antecede.resolve("Tom missed the bus. He walked.").chunks(20, title="Monday")
            >>> second.search_text.splitlines(), second.text
            (['He walked.', 'Monday', 'Tom'], 'Tom walked.')
        """
        from antecede.rewriting.chunks import make_chunks
        from antecede.rewriting.rewriter import RewriteOptions

        options = RewriteOptions(threshold, nominals, first_and_second_person, once_per_sentence, keep_quotations)
        return make_chunks(self, size, spans, options, title)

    def correct(
        self,
        corrections: Correction | Iterable[Correction],
        *,
        on_error: Callable[[CorrectionError], object] | None = None,
    ) -> "Document":
        """Mend mistakes. Names, groups, quotations, explanations and rewriting all follow. No model is needed.

        Args:
            corrections: One or several of `MergeEntities`, `MoveMention`, `RemoveMention`, `AddMention`,
                `ConfirmMention`, `RenameEntity` and `SetSpeaker`. They are applied in order.
            on_error: Takes the error of each correction that does not apply, which is then passed over.

        Returns:
            A new document, in which entities keep their ids. This one stays as it is.

        Raises:
            CorrectionError: A correction does not apply, and there is no `on_error`.

        Example:
            >>> import antecede
            >>> doc = antecede.resolve("Tom missed the bus. He walked.")
            >>> doc.correct(antecede.RenameEntity(doc.entities[0], "Tom Hale")).rewrite().text
            'Tom missed the bus. Tom Hale walked.'
        """
        from antecede.corrections.applying import apply_corrections

        several = corrections if isinstance(corrections, Iterable) else [corrections]
        return Document.from_resolved(apply_corrections(self, several, on_error))

    def to_dict(self) -> dict[str, Any]:
        """Everything in the document, as versioned data for JSON. `from_dict` takes it back."""
        from antecede.resolved.stored import to_stored

        return to_stored(self)

    @staticmethod
    def from_dict(data: dict[str, Any]) -> "Document":
        """Load a stored document. No model is needed.

        Args:
            data: What `to_dict` gave, or an object that `antecede resolve --to json` wrote.

        Returns:
            The document, which can be rewritten and explained as before.

        Raises:
            InputError: The data is not a whole document, or comes from a newer release.

        Example:
            >>> import antecede
            >>> doc = antecede.resolve("Ana said that she would come.")
            >>> antecede.Document.from_dict(doc.to_dict()) == doc
            True
        """
        from antecede.resolved.stored import from_stored

        return Document.from_resolved(from_stored(data))

    def to_html(self) -> str:
        """The viewer: a page on which to read, check and correct this document, which needs no other file."""
        from antecede.viewer.page import render_page

        return render_page("Text", self)

    def _repr_html_(self) -> str:
        from antecede.viewer.page import in_frame

        return in_frame(self.to_html())

    def __reduce__(self) -> tuple[Any, ...]:
        return Document.from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        return f"<Document of {len(self.text)} characters and {len(self.entities)} entities>"
