"""Compile what the lemmatiser needs of WordNet 3.0: its verbs, its short adjectives, and its irregular forms.

    python scripts/build_lemmas.py [/usr/share/wordnet]

Needs Debian's wordnet-base.
"""

import gzip
import json
import sys
from collections import Counter
from pathlib import Path

from antecede.english.lemmas import LEXICON

LONGEST_GRADED = 8  # letters of an adjective that takes "-er"
SENSE_TYPES = {"1": "noun", "2": "verb", "3": "adj", "5": "adj"}


def frequencies(source):
    """How often each lemma is tagged in WordNet's concordance, by part of speech."""
    counts = {part: Counter() for part in SENSE_TYPES.values()}
    for line in (source / "cntlist.rev").read_text().splitlines():
        key, _, count = line.split()
        lemma, _, sense = key.partition("%")
        if sense[0] in SENSE_TYPES:
            counts[SENSE_TYPES[sense[0]]][lemma] += int(count)
    return counts


def lemmas(source, part, counts):
    """Those of one word, the commonest first."""
    words = [line.partition(" ")[0] for line in (source / f"index.{part}").read_text().splitlines()]
    return sorted(filter(str.isalpha, words), key=lambda word: -counts[word])


def irregular(source, part, counts):
    """Each irregular form with its commonest lemma."""
    rows = [line.split() for line in (source / f"{part}.exc").read_text().splitlines()]
    return {form: max(bases, key=counts.__getitem__) for form, *bases in rows if (form + bases[0]).isalpha()}


def proper_adjectives(source):
    """Those that are only ever written with a capital, in lower case."""
    written = set()
    for line in (source / "data.adj").read_text().splitlines():
        if not line.startswith(" "):
            fields = line.split()
            written.update(word.partition("(")[0] for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2])
    return sorted({word.lower() for word in written if word.isalpha() and word.istitle()} - written)


if __name__ == "__main__":
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/wordnet")
    counted = frequencies(folder)
    lexicon = {
        "verbs": lemmas(folder, "verb", counted["verb"]),
        "adjectives": [word for word in lemmas(folder, "adj", counted["adj"]) if len(word) <= LONGEST_GRADED],
        "proper_adjectives": proper_adjectives(folder),
        "irregular": {part: irregular(folder, part, counts) for part, counts in counted.items()},
    }
    LEXICON.write_bytes(gzip.compress(json.dumps(lexicon, separators=(",", ":")).encode(), mtime=0))
