from itertools import pairwise

import pytest
from helpers import linked
from hypothesis import given
from hypothesis import strategies as st

import antecede


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        (
            "[Ana]1 came. Tom greeted [her]1 and took [her{PRP$}]1 coat.",
            "Ana came. Tom greeted Ana and took Ana's coat.",
        ),
        ("[The girls]1 left. Tom found [their]1 bags.", "The girls left. Tom found the girls' bags."),
        ("[James]1 won. The prize is [his]1.", "James won. The prize is James's."),
        ("Tom saw [a dog]1. [It]1 barked.", "Tom saw a dog. The dog barked."),
        ("[Sailors{NNS}]1 came. Tom fed [them]1.", "Sailors came. Tom fed the sailors."),
        ("Tom likes{VBZ} [eBay{NNP}]1:organization. [It]1 is cheap.", "Tom likes eBay. eBay is cheap."),
        (
            "[Tom]1 is late. [He]1's{VBZ aux} running{VBG}. [He]1's{VBZ aux} lost{VBN} the key{obj}.",
            "Tom is late. Tom is running. Tom has lost the key.",
        ),
        ("[Ana]1 said [she]1'd eaten{VBN} and [she]1'd leave{VB}.", "Ana said Ana had eaten and Ana would leave."),
        (
            "[Sam]1 is here. [They]1 teach{VBP} music and try{VBP conj} hard.",
            "Sam is here. Sam teaches music and tries hard.",
        ),
        (
            "[Sam]1 is here. [They]1're{cop} tired{JJ root}, and [they{nsubj>sing}]1 do{aux>sing}n't sing{VB conj}.",
            "Sam is here. Sam is tired, and Sam doesn't sing.",
        ),
        ("[Ana]1 visited [[her{PRP$}]1 father]2. [He]2 laughed.", "Ana visited Ana's father. Ana's father laughed."),
        ("[Ana]1 met [Tom]2. [They]3 talked.", "Ana met Tom. Ana and Tom talked."),
        ("Before [he{nsubj>left}]1 left{advcl}, [Tom]1 ate.", "Before Tom left, Tom ate."),
        ("[Ana]1 can’t find{VB} [her{PRP$}]1 key.", "Ana can’t find Ana’s key."),
        (
            "Early that day **[Ana\nRuiz]1** left. [She]1 ran.",
            "Early that day **Ana\nRuiz** left. Ana Ruiz ran.",
        ),
    ],
)
def test_grammar(marked, expected):
    assert linked(marked).rewrite().text == expected


@pytest.mark.parametrize(
    "marked",
    [
        "[Tom]1 cut [himself]1.",
        "[Tom]1 is late, isn't [he]1?",
        "[Every boy]1 loves{VBZ} [his]1 dog.",
        "Tom [left early]1. [It]1 upset Ana.",
        "[It]1 was{cop} [Ana{root}]1.",
        "[She]1 is{cop} [a surgeon{root}]1.",
        '[Ana]1 said, "[I]1 agree."',
        "[Acme]1:organization grew. [The firm]1 hired.",
    ],
)
def test_what_stays(marked):
    assert linked(marked).rewrite().edits == ()


def test_options():
    assert (
        linked("[Acme]1:organization grew. [The firm's]1 staff{nsubj} left.").rewrite(nominals=True).text
        == "Acme grew. Acme's staff left."
    )
    document = linked(
        '[Ana]1 told [Tom]2, "[I{nsubj>have}]1 have{ccomp} [your]2 key, '
        'and [you{nsubj>late}]2 are{cop>late} late{JJ conj>have}."'
    )
    assert document.rewrite(first_and_second_person=True).text == 'Ana told Tom, "Ana has Tom\'s key, and Tom is late."'


def test_a_link_below_the_threshold_is_left_alone():
    document = linked("[Ana]1 came. [She]1 sat.", log_odds=1.0)
    assert document.rewrite(threshold=0.7).text == "Ana came. Ana sat."
    assert document.rewrite(threshold=0.8).text == "Ana came. She sat."


def test_code_and_links_are_never_edited():
    rest = ' calls `she.run(it)` at https://a.b/her and <a title="her">here</a>.'
    document = linked(f"[Maria]1 wrote a tool. [She]1{rest}")
    assert document.rewrite().text == f"Maria wrote a tool. Maria{rest}"
    assert not {"she", "it", "her"} & set(document.syntax.words.forms)


PARTS = [
    "[Ana Ruiz]1 bought [a boat]2. [She]1 painted [it]2 blue. ",
    "[He]3's late.\r\n",
    "[Tom]3 saw [her{PRP$}]1 dog. ",
    "\n\n",
    "**[They]4** ran. ",
    "🎉",
]
DOCUMENTS = st.lists(st.sampled_from(PARTS), max_size=6).map("".join).map(linked)


@given(DOCUMENTS)
def test_only_the_edits_change_and_offsets_map_both_ways(document):
    text, rewritten = document.text, document.rewrite(threshold=0, nominals=True)
    for offset, character in enumerate(text):
        if not any(edit.start <= offset < edit.end for edit in rewritten.edits):
            assert rewritten.text[rewritten.to_rewritten(offset)] == character
            assert rewritten.to_original(rewritten.to_rewritten(offset)) == offset
    for edit in rewritten.edits:
        assert rewritten.text[rewritten.to_rewritten(edit.start) : rewritten.to_rewritten(edit.end)] == edit.text


@given(DOCUMENTS, st.integers(1, 200))
def test_chunks_hold_the_whole_text_within_their_size(document, size):
    text, chunks = document.text, document.chunks(size)
    assert "".join("".join(chunk.original.split()) for chunk in chunks) == "".join(text.split())
    assert all(chunk.original == text[chunk.start : chunk.end] and len(chunk.original) <= size for chunk in chunks)


def test_a_chunk_names_what_it_speaks_of():
    document = linked("[Acme]1:organization grew fast last year. [The firm]1 hired and [the firm]1 won.")
    first, second = document.chunks(40)
    assert (first.text, second.text) == ("Acme grew fast last year.", "Acme hired and the firm won.")
    assert [entity.name for entity in second.entities] == ["Acme"]
    assert document.chunks(spans=[(second.start, second.end)]) == [second]


def test_a_conversation_knows_its_speakers(resolver):
    conversation = resolver.conversation()
    assert conversation.add("", "Ana").links == ()
    turn = conversation.add("Marie Curie said that she was tired.", "Tom")
    assert (turn.links[1].text, turn.links[1].name, turn.speaker) == ("she", "Marie Curie", "Tom")
    with pytest.raises(antecede.InputError):
        resolver.conversation({"recent": 3})


WORDS = [
    "Ana",
    "Bo",
    "and",
    ",",
    "the",
    "a",
    "dog",
    "her",
    "she",
    "it",
    "they",
    "'s",
    "of",
    "saw",
    "Paris",
    '"',
    "Mr.",
    "(",
    ")",
    "who",
    "was",
    "I",
    "you",
    ".",
    "said",
]


@given(st.lists(st.sampled_from(WORDS), min_size=3, max_size=30), st.randoms(use_true_random=False))
def test_any_chains_over_any_words_can_be_rewritten(words, random):
    marked = list(words)
    for _ in range(8):
        first = random.randrange(len(words))
        last = min(len(words) - 1, first + random.choice([0, 0, 1, 4]))
        marked[first] = "[" + marked[first]
        marked[last] += f"]{random.randint(1, 3)}"
    edits = linked(" ".join(marked)).rewrite(nominals=True, first_and_second_person=True).edits
    assert all(edit.text.strip() for edit in edits)
    assert all(before.end <= after.start for before, after in pairwise(edits))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("<b>[He]1</b>'s{VBZ cop} late{JJ root}.", "<b>Tom</b> is late."),
        ("**[He]1**'ll run.", "**Tom** will run."),
        ("[He]1&rsquo;ll run.", "Tom will run."),
    ],
)
def test_markup_inside_a_contraction_stays(marked, expected):
    assert linked(f"[Tom]1 left. {marked}").rewrite().text == f"Tom left. {expected}"


def test_code_in_one_turn_does_not_swallow_the_next():
    talk = antecede.Resolver().conversation()
    assert talk.add("```python\nhe = 1", "Assistant").links == ()
    talk.add("Marie Curie discovered radium.", "Assistant")
    assert talk.add("Where did she study?", "User").rewritten == "Where did Marie Curie study?"
