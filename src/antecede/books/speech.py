"""Counting what is said."""

from bisect import bisect_left

from antecede.english.words import ATTACHED, Words


def count_words(words: Words, start: int, end: int) -> int:
    """The words between two offsets, as a reader counts them: no punctuation, and "don't" or "to-day" is one."""
    first = bisect_left(words.starts, start)
    count = 0
    is_open = False  # whether something attached would go on with the last word
    for word in range(first, bisect_left(words.starts, end)):
        form = words.forms[word]
        goes_on = is_open and words.gaps[word] == ATTACHED
        is_word = any(character.isalnum() for character in form)
        if is_word and not goes_on:
            count += 1
        is_open = is_word or (goes_on and form in ("-", "'"))
    return count
