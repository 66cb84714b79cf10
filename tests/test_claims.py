import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.language.english.claims import vetted


@pytest.mark.parametrize(
    "sentence",
    [
        "A woman reading a book on a bench.",
        "Two dogs playing with a frisbee next to each other.",
        "A red stop sign on a pole.",
        "A man in a t-shirt watching TV.",
        "A traffic light next to a red bus.",
        "An empty plate on a table.",
        "A black and white photo of a man's bicycle.",
        "A bowl of chips and a bowl of carrots.",
        "An apple on a table.",
        "A carton of milk next to eggs, cheese and peanut butter.",
        "A double-decker bus on a road.",
        "A sink with a nickel faucet.",
    ],
)
def test_an_honest_caption_is_untouched(sentence):
    assert vetted(sentence) == sentence


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("In this image we can see a dog.", "A dog."),
        ("There is a cat on a bed. It is asleep.", "A cat on a bed."),
        ('A building with a sign that says "Starbucks".', "A building with a sign."),
        ("A sign reading open all night.", "A sign."),
        ("A shirt with the word love on it.", "A shirt."),
        ("A 'welcome' mat by a door.", "A mat by a door."),
        ("A no parking sign on a pole.", "A sign on a pole."),
        ("A sign for a coffee shop.", "A sign."),
        ("An Acer laptop on a desk.", "A laptop on a desk."),
        ("A Nerf gun on a bed.", None),
        ("A boy holding a Nerf gun.", "A boy holding an object."),
        ("A shelf with a lego car.", "A shelf with an object."),
        ("A nickel on a table.", "A coin on a table."),
        ("A can of pepsi on a table.", "A can."),
        ("A man standing in front of a McDonald's.", "A man standing."),
        ("A bus with the number 42 on it.", "A bus."),
        ("A patient is hooked up to an IV in a bed.", "A patient."),
        ("A close-up of a close-up of a close-up.", None),
        ("A picture of a picture of a dog.", "A dog."),
        ("A clock showing ten past three.", "A clock."),
        ("A man named John holding a cup.", "A man."),
        ("Barack Obama standing at a podium.", None),
        ("Obama is giving a speech.", None),
        ("A bottle of aspirin.", "A bottle."),
        ("A box of allergy medicine on a table.", "A box of medicine on a table."),
        ("A black man in a white shirt.", "A man in a white shirt."),
        ("A gluten-free cake on a plate.", "A cake on a plate."),
        ("A hand holding a twenty dollar bill.", "A hand holding a banknote."),
        ("A $5 bill on a table.", "A banknote on a table."),
        ("A green traffic light on a pole.", "A traffic light on a pole."),
        ("A traffic light that is green.", "A traffic light."),
        ("A crosswalk signal showing a walking man.", "A crosswalk signal."),
        ("An empty city street at night.", "A city street at night."),
        ("A road with no cars on it.", "A road."),
        ("A crosswalk that is safe to cross.", "A crosswalk."),
        ("The road ahead is clear.", "The road ahead."),
        ("A tray with a knife, a cup, a knife, a cup.", "A tray with a knife, a cup."),
    ],
)
def test_what_looks_cannot_show_is_dropped(written, said):
    assert vetted(written) == said


def test_a_sentence_that_was_cut_short_is_made_whole():
    assert vetted("A tray with a knife and a plate of bread", finished=False) == (
        "A tray with a knife and a plate."
    )


_WORDS = """a an the of with and that is on , man dog sign holding red light says "OPEN" 'shut 42 $5
Paris nike aspirin peanuts empty road next to in front There picture"""


@given(st.lists(st.sampled_from(_WORDS.split()), max_size=14), st.booleans())
def test_whatever_is_written_only_plain_words_are_said(written, finished):
    said = vetted(" ".join(written), finished=finished)
    if said:
        assert re.fullmatch(r"[A-Z][a-z ,]*\.", said)
        assert not re.search(r"(?i)paris|nike|aspirin|open|shut|empty road|red light", said)
        assert not re.search(r"(?i)\b(a|an|the|of|with|and)\.$", said)


@given(st.text(max_size=60))
def test_any_text_gives_a_sentence_or_nothing(text):
    said = vetted(text)
    assert said is None or (said.endswith(".") and not re.search(r'[\d"]', said))
