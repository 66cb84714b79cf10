from dataclasses import replace

import numpy as np
import pytest

from assistant.findings import Box, Line
from assistant.language.english import detail
from assistant.language.english.goods import goods, goods_printed
from assistant.language.english.sentences import spoken
from assistant.language.english.subjects import subject_of, without_holder
from assistant.tasks.steps.naming import contents, produce
from assistant.tasks.steps.quoting import text_in_view
from assistant.vision.choices import chances_among
from assistant.vision.produce import ProduceProbe, likeness
from assistant_training.fit_produce import fitted
from support import photo


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("A man is holding a carton of milk in his hand.", "A carton of milk."),
        ("A close up of a person's hand holding up a key.", "A key."),
        ("A person holding a pear in the palm of her hand.", "A pear."),
        ("A box of tea is being held in someone's hand.", "A box of tea."),
        ("A shelf holding some books.", None),
        ("A woman with a kite in her hand.", None),
        ("A man on a horse holding a flag.", None),
    ],
)
def test_the_thing_comes_before_the_hand(written, said):
    assert without_holder(written) == said


@pytest.mark.parametrize(
    "caption",
    ["An orange cat on a sofa.", "A man selling bananas.", "A hot dog and a bottle of beer."],
)
def test_an_ordinary_scene_is_not_renamed(caption):
    assert subject_of(caption) is None


@pytest.mark.parametrize(
    ("caption", "chances", "alike", "said", "certainty"),
    [
        (
            "An apple on a table.",
            {"apple": 0.6, "plum": 0.1},
            {"plum": 0.6},
            "A plum on a table.",
            "sure",
        ),
        ("A crate of apples and pears.", {"pear": 0.9}, {"pear": 0.6}, "A crate of pears.", "sure"),
        ("A red apple.", {"apple": 0.95}, {}, "A red apple.", None),
        ("An apple.", {"apple": 0.95}, {"peach": 0.3}, "An apple.", "unsure"),
        ("A box full of figs.", {"fig": 0.95}, {}, "A box full of figs.", "unsure"),
        ("An orange.", {"lemon": 0.5, "lime": 0.4}, {}, "A lemon or a lime.", "unsure"),
        # The probe has only its own kinds to choose from.
        ("A fruit.", {"fig": 0.9}, {"plum": 0.38}, "A fig.", "unsure"),
        (
            "A pile of oranges.",
            dict.fromkeys(["lemon", "lime", "orange", "grapefruit"], 0.24),
            {},
            "A pile of citrus fruit.",
            None,
        ),
    ],
)
def test_produce_is_named_as_closely_as_the_witnesses_agree(
    caption, chances, alike, said, certainty
):
    subject = subject_of(caption)
    name, found = produce(subject, {goods()[name]: p for name, p in chances.items()}, alike)
    assert (subject.called(name, alone=False), found) == (said, certainty)


@pytest.mark.parametrize(
    ("chances", "printed", "named"),
    [
        ({"milk": 0.99}, "", ("milk", "unsure")),
        ({"milk": 0.9}, "Vollmilch", ("milk", "sure")),
        ({"milk": 0.9}, "Oat milk", ("oat milk", "sure")),
        ({"milk": 0.5, "yogurt": 0.2}, "Greek yoghurt", ("yoghurt", "sure")),
        ({"milk": 0.9}, "Soup", ("", None)),
        ({"milk": 0.9}, "Milk free", ("milk", "unsure")),
        ({"juice": 0.8}, "Apple", ("juice", "unsure")),
        ({}, "", ("", None)),
    ],
)
def test_only_print_makes_a_packets_contents_sure(chances, printed, named):
    assert contents(subject_of("A carton of milk."), chances, goods_printed(printed)) == named


def test_a_longer_name_is_taken_out_of_a_shorter():
    following = {(): [0.8, 0.1, 0.1], (0,): [0.1, 0.75, 0.15]}
    names = {(0,): "orange", (0, 1): "orange juice", (2,): "tea"}
    found = chances_among(lambda texts: [np.log(following[text]) for text in texts], names)
    assert found == pytest.approx({"orange": 0.2, "orange juice": 0.6, "tea": 0.1})


def test_the_probe_knows_what_it_was_taught_and_nothing_else():
    rng = np.random.default_rng(0)
    *centres, strange = rng.normal(size=(5, 300))
    seen = np.repeat(centres, 8, 0) + rng.normal(0, 0.5, (32, 300))
    weights = fitted(seen, [kind for kind in "abcd" for _ in range(8)])
    assert likeness(centres[1], weights)["b"] > 0.8
    assert max(likeness(strange, weights).values()) < 0.3
    assert ProduceProbe("another checkpoint").likeness(np.ones((64, 300))) == {}


def label(*rows):
    """Each row is its text and its height. They stand well apart."""
    return [
        Line(text, index, Box(0, 300 * index, 400, 300 * index + height), height)
        for index, (text, height) in enumerate(rows)
    ]


def heard(lines, **options):
    return " ".join(map(spoken, text_in_view(lines, **options)))


@pytest.mark.parametrize("on_goods", [True, False])
def test_the_print_that_names_a_thing_is_quoted_with_its_brand(on_goods):
    lines = label(("Hillside", 100), ("Tomato soup", 45), ("Store in a cool dry place", 20))
    assert heard(lines, on_goods=on_goods) == "It says: Hillside Tomato soup. 6 more words to read."


def test_artwork_is_not_read_as_a_form():
    lines = label(("[?] [?]", 90), ("\u2611 Eggs", 60), ("[?] Rice ___ 5", 50), ("[?]", 40))
    assert heard(lines, on_goods=True) == "It says: Rice. There is more print that I can't read."


def test_aiming_is_mentioned_only_if_the_name_is_cut_off():
    name, other = label(("Green tea", 60), ("Special off", 50))
    cut = frozenset({"right"})
    assert "cut off" not in heard([name, replace(other, cut_by=cut)], on_goods=True)
    assert "cut off" in heard([replace(name, cut_by=cut), other], on_goods=True)


@pytest.mark.parametrize("flipped", [False, True])
def test_detail_says_which_side_a_thing_is_on(assistant, flipped):
    halves = [photo("cat")[:300, 50:400], photo("coffee")[30:330, 120:470]]
    said = assistant.describe(np.hstack(halves[:: -1 if flipped else 1]), detail=True).spoken
    side, other = ("right", "left") if flipped else ("left", "right")
    assert f"On the {side}, a cat" in said
    assert f"On the {other}, a cat" not in said


@pytest.mark.parametrize(
    "written", ["The woman has dark skin and long hair.", "A red lamp stands on the left."]
)
def test_the_model_is_not_left_to_tell_of_people_or_sides(written):
    assert detail.further_sentence(written, ["A room."]) is None
