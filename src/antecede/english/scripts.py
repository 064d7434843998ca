"""How plays and screenplays are printed: the names that open speeches, and the words that open stage directions."""

from collections import Counter

import regex

from antecede.english.word_lists import word_set

DIRECTION_OPENERS = word_set("enter enters exit exeunt re-enter manet curtain flourish alarum alarums")
SCENE_OPENERS = word_set("act scene int ext fade cut dissolve prologue epilogue")
# At the start of a line and before a full stop, these look like a speaker's name.
NO_SPEAKERS = (
    DIRECTION_OPENERS
    | (SCENE_OPENERS - {"prologue", "epilogue"})
    | word_set(
        "yes no oh ah well nay ay aye ok okay good right sure never nothing thanks please sorry indeed certainly "
        "exactly perhaps pause silence beat continued end i you he she it we they what why how mr mrs ms dr st book "
        "yeah yep yup nope nah mhm mm hmm um uh huh wow whoa hey hi hello alright cool great excellent nice fine true "
        "absolutely totally definitely really anyway so now maybe "
        "part volume section article page fig no proof theorem lemma definition"
    )
)

_WORD = r"\p{Lu}[\p{L}'-]*+(?:(?<=\b(?i:mrs?|ms|dr|st))\.)?"
_CUE = regex.compile(
    rf"[ \0_]*+(?P<name>{_WORD}(?: (?:{_WORD}|\d)){{0,2}})[\0_]*+(?: *+[\[(][^\])]{{1,60}}[\])])?"
    r"(?:(?P<alone>\.?[\0_ ]*+$)|\.[\0_]*+ )"
)
_DIRECTION = regex.compile(r"[ \0_]*+(?:\[|(?:Enter|Exit|Exeunt|Re-enter)\b)")
_LEAST_CUES, _LEAST_SHARE = 4, 0.08  # of the lines


def script_breaks(lines: list[str]) -> set[int]:
    """In a script, the lines that begin a speech or a direction, which no wrapping explains. Elsewhere, none."""
    if len(lines) < _LEAST_CUES:
        return set()
    cues = {
        number: cue
        for number, line in enumerate(lines)
        if (cue := _CUE.match(line)) and cue["name"].split()[0].lower().rstrip(".") not in _NO_CUES
    }
    cues = {number: cue for number, cue in cues.items() if number == 0 or _is_finished(lines[number - 1])}
    uses = Counter(cue["name"] for cue in cues.values())
    repeated = [number for number, cue in cues.items() if uses[cue["name"]] > 1]
    if len(repeated) < _LEAST_CUES or len(repeated) < _LEAST_SHARE * sum(bool(line.strip()) for line in lines):
        return set()
    after_names = (number + 1 for number, cue in cues.items() if cue["alone"] is not None)
    directions = (n for n, line in enumerate(lines) if n and _DIRECTION.match(line) and _is_finished(lines[n - 1]))
    return {*cues, *after_names, *directions}


_NO_CUES = NO_SPEAKERS - {"mr", "mrs", "ms", "dr", "st"}


def _is_finished(line: str) -> bool:
    end = line.rstrip(" \0_")[-1:]
    return not end.isalpha() and end != ","
