import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from antecede.analysis.labels import find_labelled_turns
from antecede.english.words import split_words

LINES = [
    ("Mrs. Vane", "Have you seen my keys?"),
    ("Otto", "I have not."),
    ("Mrs. Vane", "Then where did you put them?"),
    ("Otto", "Nowhere, I tell you."),
    ("Porter", "Your cab is here."),
]


def speeches(text):
    words = split_words(text)

    def cut(first, last):
        return " ".join(text[slice(*words.span(first, last))].split())

    return [
        (cut(label.first, label.last).strip("_").title(), *(cut(*stretch) for stretch in stretches))
        for label, stretches in find_labelled_turns(words)
    ]


@pytest.mark.parametrize("between", ["\n\n", "\n", "\r\n\r\n"])
@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}",
        "{}.  {}",
        "  {}. {}",
        "{}.\n{}",
        "{}\n{}",
        "{}\n\n{}",
        "_{}._ {}",
        "{} [rising]. {}",
        "{}. (Softly.) {}",
    ],
)
def test_every_layout_gives_the_same_speeches(layout, case, between):
    text = between.join(layout.format(case(name), speech) for name, speech in LINES)
    assert speeches(text) == LINES


def test_stage_directions_and_headings_are_not_spoken():
    text = (
        "ACT I\n\nA kitchen.\n\nOTTO.  I am cold.  [Shuts the door.]  Are you?\n\n[Enter VERA.]\n\n"
        "VERA.  I am never cold.\n\nExit OTTO.\n\nNow I am alone.\n\nSCENE II\n\nA street, where you can hear rain.\n\n"
        "OTTO.  Where am I?\n\nVERA.  Here."
    )
    assert speeches(text) == [
        ("Otto", "I am cold.", "Are you?"),
        ("Vera", "I am never cold.", "Now I am alone."),
        ("Otto", "Where am I?"),
        ("Vera", "Here."),
    ]


def test_a_direction_may_have_several_paragraphs():
    text = "OTTO. Am I late?\n\n(He sits. You can hear rain.\n\nA door slams.)\n\nVERA. You are.\n\nOTTO. I ran."
    assert speeches(text) == [("Otto", "Am I late?"), ("Vera", "You are."), ("Otto", "I ran.")]


def test_a_diarys_entries_are_not_speeches():
    entry = "I went down to the shore and I watched the boats. " * 20
    assert speeches("".join(f"{day}.\n\n{entry}\n\n" for day in ["Later", "Midnight"] * 3)) == []


def test_a_screenplays_action_is_not_spoken():
    name, speech = " " * 22, " " * 10
    text = (
        f"INT. GARAGE - DAY\n\nOtto wipes a wrench.\n\n{name}OTTO\n{speech}I can have it ready\n{speech}by noon.\n\n"
        f"A door slams. Vera looks up.\n\n{name}VERA (O.S.)\n{speech}     (shouting)\n{speech}Are you sure?\n\n"
        f"{name}OTTO (CONT'D)\n{speech}I am.\n\nCUT TO:\n\nEXT. ROAD - NIGHT\n\nRain."
    )
    assert speeches(text) == [("Otto", "I can have it ready by noon."), ("Vera", "Are you sure?"), ("Otto", "I am.")]


@pytest.mark.parametrize(
    "text",
    [
        "Ingredients\n\nFlour and salt.\n\nMethod\n\nMix them.\n\nIngredients\n\nEggs.\n\nMethod\n\nBoil them.",
        "Yes. I think so.\n\nNo. I do not.\n\nYes. You may.\n\nNo. I may not.",
        "Lovely. I agree.\n\nLovely. I do.\n\nPerfect. Shall we?\n\nPerfect. I will.\n\nLovely. You first.",
        "Paris. I went there in May.\n\nRome. I liked it.\n\nOslo. I never got there.",
    ],
)
def test_headings_and_short_sentences_are_not_speakers(text):
    assert speeches(text) == []


def test_stray_labels_do_not_make_a_story_a_transcript():
    story = '"Are you there?" I asked.\n\nNobody came, and I went on down the long road to the sea.\n\n' * 30
    assert speeches(f"{story}Wanted: a cook.\n\n{story}Motto: I serve.\n\n{story}") == []


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["OTTO", "Vera", ".", ":", " ", " I go", "?", "\n", "\n\n", "[", "]", "(", "INT."])))
def test_stretches_lie_in_order_between_their_labels(parts):
    words = split_words("OTTO. I am.\n\nVERA. Are you?\n\nOTTO. I am.\n\n" + "".join(parts))
    reached = -1
    for label, stretches in find_labelled_turns(words):
        for first, last in [(label.first, label.last), *(each for each in stretches if each[0] <= each[1])]:
            assert reached < first <= last < len(words)
            reached = last
