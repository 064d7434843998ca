import json
from pathlib import Path

import pytest
from helpers import resolver_for
from hypothesis import given, settings
from hypothesis import strategies as st

import antecede
from antecede.conversation.agreement import noun_fit
from antecede.conversation.history import with_turn
from antecede.conversation.ranking import Candidate, choose
from antecede.conversation.state import RecentTurn, Referent

SAVED_BY_0_3_0 = Path(__file__).parent / "data" / "release-0.3.0" / "conversation.json"
DIGRESSION = (
    "Installers first survey the house and check the walls. Grants are available in several countries. "
    "Radiators sometimes need to be larger. Many owners also improve the loft insulation. "
)


def reloaded(talk, **given):
    return resolver_for().conversation(json.loads(json.dumps(talk.to_dict())), **given)


def last_of(*turns, **options):
    """The last turn of a chat in which the user and the assistant alternate."""
    talk = resolver_for().conversation()
    for number, text in enumerate(turns):
        turn = talk.add(text, ("User", "Assistant")[number % 2], **options)
    return turn


def id_of(turn, text):
    return next(link.entity_id for link in turn.links if link.text == text)


def test_a_follow_up_takes_the_topic_of_the_question_before():
    talk = resolver_for().conversation()
    talk.add("What is a heat pump?", "User")
    assert talk.add("How does it work?", "User").rewritten == "How does a heat pump work?"


def test_a_topic_stays_within_reach_across_a_long_answer():
    turn = last_of("What is a heat pump?", 6 * DIGRESSION, "How much does it cost?")
    assert turn.rewritten == "How much does a heat pump cost?"
    assert last_of("Who was Niels Bohr?", 25 * DIGRESSION, "When did he die?").rewritten == "When did Niels Bohr die?"


def test_a_topic_outlasts_the_turns_that_named_it():
    small_talk = ["Really?", "Yes.", "Why?", "Nobody knows."] * 3
    assert (
        last_of("Who was Niels Bohr?", "A physicist.", *small_talk, "When did he die?").rewritten
        == "When did Niels Bohr die?"
    )


def test_the_state_has_what_was_said_whatever_the_options():
    turns, states = ["Who was Marie Curie?", "She was a chemist.", "Where did she study?"], []
    for threshold in (0, 1):
        talk = resolver_for().conversation()
        last = [talk.add(text, threshold=threshold, nominals=not threshold) for text in turns][-1]
        assert (last.rewritten == last.text) == bool(threshold)
        states.append(talk.to_dict())
    assert states[0] == states[1]
    assert [turn["text"] for turn in states[0]["recent"]] == turns


def test_an_entity_keeps_its_id_and_the_state_stays_small():
    talk = resolver_for().conversation()
    first = talk.add("Marie Curie discovered radium.", "assistant")
    for _ in range(20):
        turn = talk.add("Where did she study?", "user")
        talk = reloaded(talk)
    assert turn.rewritten == "Where did Marie Curie study?"
    assert [(link.text, link.entity_id) for link in turn.links] == [("she", first.links[0].entity_id)]
    assert len(json.dumps(talk.to_dict())) < 2500


@pytest.mark.parametrize("gap", [0, 10])
def test_two_people_with_one_surname_stay_apart(gap):
    talk, ids = resolver_for().conversation(), []
    for name in ("Anna Berg", "Tom Berg", "Anna Berg", "Tom Berg"):
        turn = talk.add(f"{name} joined the firm. Berg works hard.", "Assistant")
        ids.append(id_of(turn, name))
        assert (id_of(turn, "Berg"), turn.links[0].name) == (ids[-1], name)
        for _ in range(gap):
            talk.add("Thanks.", "User")
        talk = reloaded(talk)
    assert ids[0] == ids[2] != ids[1] == ids[3]


def test_they_may_be_two_people_who_came_up_apart():
    turn = last_of("Who was Marie Curie?", "A chemist.", "Who was Niels Bohr?", "A physicist.", "Did they ever meet?")
    assert turn.rewritten in ("Did Niels Bohr and Marie Curie ever meet?", "Did Marie Curie and Niels Bohr ever meet?")


def test_a_thing_is_not_compared_with_itself():
    turn = last_of(
        "What is a furnace?", "A heater.", "What is a heat pump?", "A cooler.", "How does it compare to a heat pump?"
    )
    assert turn.rewritten.count("heat pump") == 1


def test_an_owner_is_kept_only_in_the_owners_mouth():
    talk = resolver_for().conversation()
    talk.add("Why is my laptop slow?", "User")
    assert reloaded(talk).add("Is it old?", "User").rewritten == "Is my laptop old?"
    assert talk.add("Is it old?", "Assistant").rewritten == "Is the laptop old?"


@pytest.mark.parametrize(
    ("before", "question", "expected"),
    [
        (["What is Ozempic?", "Ozempic is a drug for diabetes."], "Is this drug safe?", "Is Ozempic safe?"),
        (["What is asthma?", "Airways narrow."], "Is that disease curable?", "Is asthma curable?"),
        (["Tell me about Siemens.", "Siemens makes trains."], "Who founded the company?", "Who founded Siemens?"),
        (["What is a heat pump?", "It moves heat."], "Is the pump noisy?", "Is the heat pump noisy?"),
        (["What is a heat pump?", "It moves heat."], "Is the price high?", "Is the price high?"),
    ],
)
def test_descriptions_are_replaced_on_request(before, question, expected):
    assert last_of(*before, question, nominals=True).rewritten == expected
    assert last_of(*before, question).rewritten == question


@pytest.mark.parametrize("engine", ["maxent", "cocktail", "rules"])
def test_other_engines_hold_a_conversation(engine):
    talk = resolver_for(engine=engine).conversation()
    talk.add("Marie Curie discovered radium.", "Assistant")
    assert talk.add("Where did she study?", "User").rewritten == "Where did Marie Curie study?"


def test_a_speaker_keeps_an_id():
    talk = resolver_for().conversation()
    first = id_of(talk.add("I like tea.", "Ana"), "I")
    others = {id_of(talk.add("I like coffee.", "Bo"), "I") for _ in range(10)}
    assert id_of(talk.add("I agree.", "Ana"), "I") == first
    assert len(others - {first}) == 1


def test_a_state_of_release_0_3_0_goes_on_with_its_turns_names_and_ids():
    saved = json.loads(SAVED_BY_0_3_0.read_text("utf-8"))
    talk = reloaded(resolver_for().conversation(saved))
    state = talk.to_dict()
    assert [
        (turn["speaker"], turn["text"], [list(each[:3]) for each in turn["mentions"]]) for turn in state["recent"]
    ] == [(turn["speaker"], turn["text"], turn["mentions"]) for turn in saved["recent"]]
    assert {name: id for name, (id, _) in state["names"].items()} == saved["names"]
    turn = talk.add("Where did she study?", "User")
    assert (turn.rewritten, id_of(turn, "she")) == ("Where did Marie Curie study?", saved["names"]["marie curie"])
    assert id_of(talk.add("Tom Hale laughed."), "Tom Hale") == saved["entities"]


def test_migration_keeps_forgotten_names_and_keys_and_parts_namesakes():
    names = {"anna berg": 0, "tom berg": 0, "berg": 0, "mckinsey": 1, "<key 7>": 2}
    talk = resolver_for().conversation(
        {"format": 1, "recent": [], "names": names, "entities": 3}, known=[antecede.Known("Halvex", key=7)]
    )
    turn = talk.add("Tom Berg left McKinsey, and Anna Berg left Halvex.")
    assert [(link.name, link.entity_id) for link in turn.links] == [
        ("Tom Berg", 3),
        ("McKinsey", 1),
        ("Anna Berg", 0),
        ("Halvex", 2),
    ]


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ("{}", "not a saved"),
        ({"format": 2}, "not a saved"),
        ({"recent": 3}, "not a saved"),
        ({"format": 3, "recent": 3}, "upgrade"),
    ],
)
def test_a_bad_state_is_refused(state, message):
    with pytest.raises(antecede.InputError, match=message):
        resolver_for().conversation(state)


PARTS = [
    "Ana Roy",
    "Roy",
    "she",
    "it",
    "they",
    "the firm",
    "one",
    "my",
    "some",
    "what is",
    "met",
    "?",
    ".",
    "\n```",
    "\ud800",
    "a",
]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.lists(st.sampled_from(PARTS), max_size=8).map(" ".join), st.sampled_from("AB")), max_size=4)
)
def test_saving_between_turns_changes_nothing(turns):
    talk, other = resolver_for().conversation(), resolver_for().conversation()
    for text, speaker in turns:
        turn, other = talk.add(text, speaker, nominals=True), reloaded(other)
        assert other.add(text, speaker, nominals=True) == turn
        assert all(text[link.start : link.end] == link.text and 0 <= link.confidence <= 1 for link in turn.links)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from(["Ana ", "came. ", "\n", "x" * 300]), max_size=60), min_size=1, max_size=10))
def test_excerpts_are_bounded_and_keep_their_mentions_in_place(turns):
    recent = []
    for parts in turns:
        text = "".join(parts)
        mentions = [(start, start + 3, 0, 1.0) for start in range(len(text)) if text.startswith("Ana", start)]
        recent = with_turn(recent, RecentTurn("A", text, mentions))
    assert sum(len(turn.text) for turn in recent) < 1500
    assert all(turn.text[start:end] == "Ana" for turn in recent for start, end, *_ in turn.mentions)


def test_wordings_of_one_thing_count_together():
    def candidate(number, stem, salience):
        return Candidate(Referent(number, stem, stem, stem), linked=0.3, fit=1.0, salience=salience)

    candidates = [
        candidate(0, "heat pump", 1.0),
        candidate(1, "geothermal heat pump", 0.9),
        candidate(2, "furnace", 1.2),
    ]
    referent, probability = choose(candidates, unlinked=0.1, weight_of_none=0.03)
    assert (referent.stem, round(probability, 1)) == ("heat pump", 0.6)
    assert choose(candidates, unlinked=0.1, weight_of_none=10) is None


def test_a_noun_fits_what_is_a_kind_of_it():
    asthma, firm = Referent(0, "asthma", nouns=["asthma"]), Referent(1, "Halvex", is_named=True, type="organization")
    assert noun_fit("disease", asthma, is_plural=False) > noun_fit("company", asthma, is_plural=False) == 0
    assert noun_fit("company", firm, is_plural=False) > noun_fit("disease", firm, is_plural=False) == 0


def test_a_things_name_is_repeated_whole():
    assert (
        last_of("Where is Kenny's Alley?", "In Atlanta.", "When does it open?").rewritten
        == "When does Kenny's Alley open?"
    )


def test_a_surname_does_not_take_over_a_places_name():
    talk = resolver_for().conversation()
    place = id_of(talk.add("We flew to Houston in May.", "Ana"), "Houston")
    person = id_of(talk.add("Whitney Houston sang well.", "Bo"), "Whitney Houston")
    for _ in range(9):
        talk.add("Yes.", "Ana")
    assert id_of(talk.add("We flew to Houston in June.", "Bo"), "Houston") == place != person
