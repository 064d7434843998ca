"""Links that a text states outright, which no score should overrule."""

from antecede.analysis.lexicon import Level
from antecede.analysis.result import Analysis

_BEFORE_A_TERM = ('"', "the", "hereinafter", "or", ",")
_LOOK_BACK = 12  # mentions


def stated_links(analysis: Analysis) -> dict[int, int]:
    """A labelled speaker's "I"; a name's acronym; and a defined term, as in: Acme Ltd (the "Seller")."""
    mentions, spelling, forms = analysis.mentions, analysis.spelling, analysis.syntax.words.forms
    parties, levels = analysis.speech.labelled_participant.tolist(), mentions.level.tolist()
    latest: dict[tuple[str, object], int] = {}
    links = {}
    for mention, head in enumerate(mentions.heads):
        if mentions.coordinated[mention]:
            continue
        term = "term", spelling.head_texts[mention]
        keys: list[tuple[str, object]] = [("party", parties[mention]), ("initials", spelling.acronyms[mention])]
        known = next((key for key in [*keys, *[term] * forms[head][0].isupper()] if key in latest), None)
        if known and mentions.heads[latest[known]] != head:
            links[mention], latest[known] = latest[known], mention
        elif parties[mention] >= 0:
            latest[keys[0]] = mention
        elif (
            forms[head + 1 : head + 3] == ['"', ")"] and (defined := _before_the_bracket(analysis, mention)) is not None
        ):
            links[mention], latest[term] = defined, mention
        elif levels[mention] == Level.NAME and len(spelling.initials[mention]) > 2:
            latest["initials", spelling.initials[mention]] = mention
    return links


def _before_the_bracket(analysis: Analysis, term: int) -> int | None:
    """The mention that a quoted term in brackets follows."""
    mentions, lower = analysis.mentions, analysis.syntax.words.lower
    word = mentions.head_words[term].start - 1
    while word > 0 and lower[word] in _BEFORE_A_TERM:
        word -= 1
    if lower[word] != "(" or not analysis.syntax.words.forms[mentions.heads[term]][0].isupper():
        return None
    earlier = range(term - 1, max(-1, term - _LOOK_BACK), -1)
    ends_there = (m for m in earlier if mentions.heads[m] < word <= mentions.found[m].last + 1)
    return next((mention for mention in ends_there if not mentions.coordinated[mention]), None)
