"""Determiners, in lower case."""

from antecede.english.word_lists import word_set

ARTICLES = word_set("the a an")
DEMONSTRATIVES = word_set("this that these those")
INDEFINITES = word_set("a an some any another each every no many several few other such")
# A pronoun that follows one of these stands for no one in particular.
QUANTIFIERS = word_set("every each no any either neither most what which whatever whichever how")
# These say how many of a particular set there are, and a later mention has "the" in their place.
AMOUNTS = word_set("some many several few various numerous certain multiple countless more all both one such")
BECOME_THE = DEMONSTRATIVES | AMOUNTS | word_set("a an")  # in a later mention of the same thing
