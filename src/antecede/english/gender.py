"""Words that state a gender, in lower case."""

from antecede.english.categories import Gender
from antecede.english.word_lists import word_set

OTHER_GENDER = {Gender.MASCULINE: Gender.FEMININE, Gender.FEMININE: Gender.MASCULINE}
GENDERED_PAIRS = [
    (pair.partition("/")[0], pair.partition("/")[2])
    for pair in word_set(
        "man/woman men/women boy/girl boys/girls father/mother fathers/mothers son/daughter sons/daughters "
        "brother/sister brothers/sisters husband/wife husbands/wives uncle/aunt nephew/niece king/queen "
        "prince/princess duke/duchess emperor/empress gentleman/lady gentlemen/ladies sir/madam dad/mom papa/mamma "
        "grandfather/grandmother grandson/granddaughter widower/widow lad/lass boyfriend/girlfriend actor/actress "
        "master/mistress male/female landlord/landlady monsieur/madame"
    )
]
# "Actor", "master" and "landlord" are said of women too.
GENDERED_NOUNS = {
    noun: gender
    for pair in GENDERED_PAIRS
    for noun, gender in zip(pair, (Gender.MASCULINE, Gender.FEMININE), strict=True)
    if noun not in ("actor", "master", "landlord")
}
# The word for the other gender. "Her" and "his" have two each.
COUNTERPARTS = {
    word: counterpart
    for pair in [*GENDERED_PAIRS, ("he", "she"), ("himself", "herself"), ("mr.", "mrs."), ("mr", "mrs")]
    for word, counterpart in (pair, pair[::-1])
} | {"him": "her", "hers": "his", "miss": "mr.", "ms.": "mr.", "lord": "lady", "guy": "girl", "fellow": "girl"}
# After "the", these may mean anyone who was just mentioned.
GENERIC_PEOPLE = word_set(
    "man woman boy girl lad lass lady gentleman child fellow other latter former stranger visitor speaker youth "
    "person friend companion voice one"
)
