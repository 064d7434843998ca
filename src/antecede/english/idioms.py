"""Fixed phrases in which a pronoun cannot give way to a name, in lower case."""

from antecede.english.word_lists import word_set

# A preposition, then a possessive, then one of its nouns: "in its entirety", "of her own accord".
AFTER_PREPOSITION = {
    "in": word_set("entirety entireties totality turn stead stride tracks prime infancy wake midst element"),
    "on": word_set("own face merits feet knees toes guard way mettle"),
    "of": word_set("own accord volition"),
    "at": word_set("best worst peak height core wits ease leisure"),
    "by": word_set("nature terms"),
    "to": word_set("feet knees senses utmost fullest heart terms"),
    "for": word_set("part"),
    "into": word_set("own stride"),
}
WITH_OWN = word_set("right hands sake")  # "in its own right", "into her own hands"
# A possessive and its noun, with the verbs that make an idiom of them: "made her way", "lost his temper".
AFTER_VERB = {
    "way": word_set(
        "make makes made making find finds found finding work works worked working force forces forced forcing push "
        "pushed fight fought wend wended pick picked feel felt lose loses lost get gets got have has had"
    ),
    "best": word_set("do does did done doing try tries tried trying"),
    "utmost": word_set("do does did done doing try tries tried trying"),
    "toll": word_set("take takes took taken taking"),
    "time": word_set("take takes took taken taking bide bides bided biding"),
    "leave": word_set("take takes took taken taking"),
    "course": word_set("run runs ran running take takes took taken taking"),
    "breath": word_set("hold holds held holding catch catches caught catching"),
    "own": word_set("hold holds held holding"),
    "ground": word_set("stand stands stood standing hold holds held holding"),
    "temper": word_set("lose loses lost losing keep keeps kept keeping"),
    "mind": word_set("make makes made making change changes changed changing lose loses lost losing"),
}
# Words around an "it" that stands for nothing.
WITH_IT = (
    "as it were",
    "as it happens",
    "as it happened",
    "as it turns out",
    "as it turned out",
    "so be it",
    "be it",
    "when it comes to",
    "when it came to",
    "take it easy",
    "call it a day",
    "call it quits",
    "let 's face it",
    "like it or not",
    "believe it or not",
    "rumour has it",
    "rumor has it",
    "legend has it",
    "away with it",
    "for the sake of it",
    "on the face of it",
    "come to think of it",
    *(f"{verb} it {goal}" for verb in ("make", "makes", "made") for goal in ("to", "through", "home", "back", "big")),
    "damn it",
    "that 's it",
)
