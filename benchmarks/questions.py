"""How follow-up questions fare against people's rewrites, and what a turn costs. Writes docs/conversations.md's tables.

The data is JSON Lines, a dialogue on each line: its `set`, and its `turns` as (speaker, text, a person's rewrite).
"""

import gzip
import json
import re
import time
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import cycle, islice
from statistics import mean

from common import parser, publish

from antecede import Conversation, Resolver
from antecede.english.word_lists import word_set

PAGE = "conversations.md"
PRONOUN = re.compile(r"(?i)\b(he|him|his|she|her|hers|it|its|they|them|their|theirs)\b")
FUNCTION_WORDS = word_set(
    "a after an and are as at be been by did do does for from had has have he her him his how i in is it its not of on "
    "s she that the their them they this to was were what when where which who why will with would"
)


def stems(text):
    words = (word for word in re.findall(r"\w+", text.lower()) if word not in FUNCTION_WORDS)
    return {re.sub(r"(ing|ed|es|s|e)$", "", word) or word for word in words}


def verdict(before, after, wanted):
    """An edit is right if the person's rewrite has at least half of the words that it adds."""
    added = stems(after) - stems(before)
    if not added:
        return "left"
    return "right" if 2 * len(added & stems(wanted)) >= len(added) else "other"


def measure(resolver, dialogues):
    """The verdicts on each set's follow-ups; on the questions whose pronouns people kept; and on `nominals`."""
    resolve = lru_cache(maxsize=1)(resolver)  # options do not change what is read
    follow_ups, kept, nominals = defaultdict(Counter), Counter(), Counter()
    for dialogue in dialogues:
        plain, with_nominals = Conversation(resolve), Conversation(resolve)
        for speaker, text, wanted in dialogue["turns"]:
            rewritten = plain.add(text, speaker).rewritten
            fuller = with_nominals.add(text, speaker, nominals=True).rewritten
            if not wanted:
                continue
            if len(PRONOUN.findall(wanted)) < len(PRONOUN.findall(text)):
                follow_ups[dialogue["set"]][verdict(text, rewritten, wanted)] += 1
            elif PRONOUN.search(text):
                kept[verdict(text, rewritten, wanted)] += 1
            nominals[verdict(rewritten, fuller, wanted)] += 1
    return follow_ups, kept, nominals


def turn_costs(resolver, dialogues):
    """CPU milliseconds for turns 10 to 29, and for the same twenty turns with the same history 1,000 turns on."""
    turns = [turn[:2] for dialogue in dialogues if dialogue["set"] == "CANARD" for turn in dialogue["turns"]]
    opening, others = turns[:29], list(islice(cycle(turns[29:]), 961))
    talk = resolver.conversation()
    for speaker, text in [*opening, *others]:
        talk.add(text, speaker)
    late_state, costs = talk.to_dict(), {"early": [], "late": []}
    for _ in range(5):
        for name, state in (("early", None), ("late", late_state)):
            talk, seconds = resolver.conversation(state), []
            for speaker, text in opening:
                start = time.process_time()
                talk.add(text, speaker)
                seconds.append(time.process_time() - start)
            costs[name].append(1000 * mean(seconds[9:]))
    return min(costs["early"]), min(costs["late"]), len(json.dumps(late_state)) / 1000


def shares(counts):
    return [100 * counts[each] / counts.total() for each in ("right", "other", "left")]


def main():
    arguments = parser(__doc__)
    arguments.add_argument("part", choices=["rewrites", "cost"])
    arguments.add_argument("--models", nargs="+", default=["default", "large"])
    given = arguments.parse_args()
    with gzip.open(given.data / "tasks" / "questions.jsonl.gz", "rt", encoding="utf-8") as lines:
        dialogues = [json.loads(line) for line in lines]
    resolvers = {name: Resolver(model=None if name == "default" else name, threads=1) for name in given.models}
    if given.part == "cost":
        costs = {name: turn_costs(resolver, dialogues) for name, resolver in resolvers.items()}
        rows = [[f"`{name}`", early, late, f"{late / early:.2f}", size] for name, (early, late, size) in costs.items()]
        publish(PAGE, "cost", ["Model", "Turn 10, ms", "Turn 1,000, ms", "Ratio", "State by then, kB"], rows)
        return
    rows, other_rows = [], []
    for name, resolver in resolvers.items():
        follow_ups, kept, nominals = measure(resolver, dialogues)
        own = [[each, counts.total(), *shares(counts)] for each, counts in follow_ups.items()]
        own.append(["Mean of the sets", "", *(mean(row[column] for row in own) for column in (2, 3, 4))])
        rows += [[f"`{name}`", *row, row[2] - row[3]] for row in own]
        other_rows += [
            [f"`{name}`", "A pronoun that the person kept", kept.total(), kept["right"], kept["other"]],
            [f"`{name}`", "What `nominals=True` adds", nominals.total(), nominals["right"], nominals["other"]],
        ]
    publish(
        PAGE, "questions", ["Model", "Set", "Questions", "Right, %", "Other, %", "Left, %", "Right less other"], rows
    )
    publish(PAGE, "other edits", ["Model", "Edit", "Questions", "Right", "Other"], other_rows)


if __name__ == "__main__":
    main()
