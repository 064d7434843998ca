"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def _unless_dash(path: Path | None) -> Path | None:
    return None if str(path) == "-" else path


Files = Annotated[list[Path] | None, Argument(metavar="FILE...", help="Files or folders; - or none is standard input.")]
Engine = Annotated[
    str,
    Option(
        help="neural, maxent, cocktail or rules; or a paper's own model that you trained, such as maxent-fm. "
        "Add +ranking, +greedy, +first or +partition for another chainer."
    ),
]
Scheme = Annotated[str, Option(help="Whose idea of a mention and a link: gum, litbank or ontonotes.")]
CorpusScheme = Annotated[
    str | None, Option(help="The scheme of loose files (gum by default); of known corpora, use only this scheme's.")
]
Singletons = Annotated[bool, Option("--singletons", help="Keep entities that are mentioned once.")]
Model = Annotated[Path | None, Option(help="`large`, or a folder written by `antecede train`.")]
Threads = Annotated[int | None, Option(min=1, help="By default, all available cores.")]
KnownFile = Annotated[
    Path | None,
    Option(
        "--known",
        metavar="FILE",
        help="Entities that you know of: CSV or JSON with `name`, and any of `aliases`, `type`, `gender` and `key`.",
    ),
]
Narrator = Annotated[str | None, Option(metavar="NAME", help='Who "I" or "we" is, outside others\' speech.')]
To = Annotated[
    str | None,
    Option(
        metavar="FORMAT",
        help="text, jsonl, json, chunks, rewrite, html, entities.csv, mentions.csv, quotations.csv, conllu, conll, "
        "jsonlines, muc, apf, brat, label-studio or webanno. For books: characters.csv, traits.csv, chapters.csv, "
        "appearances.csv, words.csv, conversations.csv, cooccurrences.csv, "
        "chapter-conversations.csv and chapter-cooccurrences.csv. "
        "By default, what the output's ending names; or else text, and for batch jsonl.",
    ),
]
Out = Annotated[
    Path | None,
    Option(
        "-o",
        "--output",
        callback=_unless_dash,
        help="A file (also .gz or .parquet), or a folder for apf, brat, label-studio and webanno. "
        "By default or with -, standard output.",
    ),
]
Encoding = Annotated[
    str | None,
    Option(
        help="For files that are not UTF-8 and have no byte-order mark. Older Windows programs and Excel: windows-1252."
    ),
]
Field = Annotated[str | None, Option(help="The field or column that holds the text; by default `text`.")]
Threshold = Annotated[
    float | None, Option(min=0, max=1, help="Rewrite only where the name is this likely to be right.")
]
Nominals = Annotated[bool, Option("--nominals", help='Also replace descriptions, such as "the firm", by names.')]
Persons = Annotated[bool, Option("--first-and-second-person", help='Also replace "I", "we" and "you".')]
Once = Annotated[bool, Option("--once-per-sentence", help="Leave a pronoun whose sentence already names its entity.")]
KeepQuotations = Annotated[bool, Option("--keep-quotations", help="Change nothing inside quotation marks.")]
Title = Annotated[str | None, Option(help="A title for each chunk's search_text.")]
TitleField = Annotated[str | None, Option(help="The field or column that holds each record's own title.")]
ChunkSize = Annotated[int, Option(min=1, help="The most characters of the original in a chunk.")]
Types = Annotated[list[str] | None, Option("--type", help="List only entities of this type. May be repeated.")]
MinMentions = Annotated[int, Option(min=1, help="List only entities with at least this many mentions.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines in place of a table.")]
Force = Annotated[
    bool, Option("--force", help="In an output folder, also replace files that were edited or that are not Antecede's.")
]
