"""The tables of docs/books.md: chapters in LitBank's novels, and lemmas and traits on GUM's dev split."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from common import THREADS, parser, publish

from antecede import Resolver
from antecede.analysis.syntax import Syntax
from antecede.books.traits import find_traits
from antecede.books.words import lemma_at
from antecede.corpora.splits import gum_split, litbank_split
from antecede.english.heading_lines import find_heading_lines
from antecede.english.headings import find_headings
from antecede.files import read_text


def is_word_in_title(line):
    return line.kind == "words" and line.has_title  # "Two Gallants"


def is_numbered_in_order(headings):
    """Whether each number is 1 or follows the last, so that no chapter is missed or invented between two others."""
    lines = (find_heading_lines(heading.title[:50]) for heading in headings)
    numbers = [0, *(found[0].number for found in lines if found and found[0].number and not is_word_in_title(found[0]))]
    return all(number in (1, before + 1) for before, number in pairwise(numbers))


def survives_contents(text, headings):
    """Whether the same chapters are found under a table of contents, in each of four layouts."""
    titles = [heading.title for heading in headings]
    for label in ("CONTENTS\n\n", ""):
        for gap in ("\n", "\n\n"):
            found = find_headings(f"A NOVEL\n\n{label}{gap.join(titles)}\n\n\n\n{text}")
            if [heading.title for heading in found] != titles:
                return False
    return True


def chapter_row(folder, split):
    counts = Counter()
    names = litbank_split(folder, split)
    for name in names:
        text = read_text(folder / "original" / f"{name}.txt")
        if len(headings := find_headings(text)) > 1:
            checks = {"ordered": is_numbered_in_order(headings), "contents": survives_contents(text, headings)}
            counts.update(divided=1, headings=len(headings), **checks)
            if not all(checks.values()):
                print(name, checks)
    return split, len(names), *(int(counts[key]) for key in ("divided", "headings", "ordered", "contents"))


def read_treebank(path):
    """A document's sentences, each a list of CoNLL-U's columns for each word."""
    blocks = ([line.split("\t") for line in block.splitlines()] for block in read_text(path).split("\n\n"))
    return [rows for block in blocks if (rows := [row for row in block if row[0].isdigit()])]


def resolve_words(resolver, sentences):
    """The model's reading of the treebank's own words."""
    text, spans = "", []
    for row in (row for sentence in sentences for row in sentence):
        spans.append((len(text), len(text) + len(row[1])))
        text += row[1] + ("" if "SpaceAfter=No" in row[9] else " ")
    return resolver(text, words=spans)


def with_gold_syntax(document, sentences):
    rows, parents, opens = [], [], []
    for sentence in sentences:
        parents += [len(rows) + int(row[6] if row[6] != "0" else row[0]) - 1 for row in sentence]
        opens += [row[0] == "1" for row in sentence]
        rows += sentence
    upos, xpos, features, relations = ([row[column] for row in rows] for column in (3, 4, 5, 7))
    syntax = Syntax(document.syntax.words, opens, upos, xpos, features, parents, relations)
    records = [record._replace(root=syntax.head_of(record.first, record.last)) for record in document.records]
    return replace(document, syntax=syntax, records=records)


def traits_of(document):
    people = (entity for entity in document.entities if entity.type == "person")
    return {(each.role, entity.id, each.word) for entity in people for each in find_traits(document, entity)}


def word_rows(folder):
    resolver, right, traits = Resolver(threads=THREADS), Counter(), Counter()
    for name in gum_split(folder, "dev", any_licence=True):
        path = folder / "dep" / f"{name}.conllu"
        if not path.exists():  # the Reddit documents come without their text
            continue
        sentences = read_treebank(path)
        document = resolve_words(resolver, sentences)
        gold = with_gold_syntax(document, sentences)
        for word, row in enumerate(row for sentence in sentences for row in sentence):
            if row[3] != "PUNCT":
                lemmas = {"model": lemma_at(document.syntax, word), "gold": lemma_at(gold.syntax, word)}
                lemmas["form"] = row[1] if document.syntax.upos[word] == "PROPN" else row[1].lower()
                right.update(["words", *(source for source, lemma in lemmas.items() if lemma == row[2])])
        found, wanted = traits_of(document), traits_of(gold)
        for key, each in (("found", found), ("wanted", wanted), ("both", found & wanted)):
            traits.update((key, role) for role, _, _ in each)
    lemma_row = (f"{right['words']:,}", *(100 * right[key] / right["words"] for key in ("model", "gold", "form")))
    trait_rows = [
        (
            f"`{role}`",
            traits["wanted", role],
            *(100 * traits["both", role] / traits[key, role] for key in ("found", "wanted")),
        )
        for role in ("does", "undergoes", "owns", "is")
    ]
    return [lemma_row], trait_rows


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=["chapters", "words"])
    options = arguments.parse_args()
    corpora = options.data / "corpora"
    if options.only != "words":
        headings = ["Split", "Novels", "With chapters", "Headings", "Numbered without a gap", "Same under contents"]
        publish(
            "books.md",
            "chapters",
            headings,
            [chapter_row(corpora / "litbank", split) for split in ("train", "dev", "test")],
        )
    if options.only != "chapters":
        lemmas, traits = word_rows(corpora / "gum")
        headings = ["Words", "Lemmas right, %", "With the treebank's tags", "Lower case alone, but for names"]
        publish("books.md", "lemmas", headings, lemmas)
        publish("books.md", "traits", ["Role", "From the treebank's parse", "Precision, %", "Recall, %"], traits)
