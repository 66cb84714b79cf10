"""Questions about print: the pointer chooses, and the print is quoted."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant import Settings
from assistant.findings import Banknote, Box, Line
from assistant.language.english import allergens
from assistant.language.english.banknotes import banknotes_in, has_a_rival
from assistant.language.english.intents import DECLINED
from assistant.language.english.sentences import NOTES
from assistant.language.english.statements import statements
from assistant.models.adapted import POINTER
from assistant.models.pointer import Pointer, apart, choices_in
from assistant.models.windows import MOST_TOKENS, windows
from assistant_export.provision import downloaded_text_model, provide_adapted
from support import photo, printed

LETTER = printed(
    (60, 40, 44, "Ashgrove Dental Practice"),
    (60, 140, 26, "Date: 6 April 2031"),
    (
        60,
        220,
        26,
        "Dear Mr Varga,\n"
        "Your check-up on 14 April has been cancelled. Your new\n"
        "appointment is on Friday 2 May at 3:20 pm with Dr Lowe.\n"
        "Please bring a list of your medicines. The fee is $26.80,\n"
        "payable on the day. To rebook, call 01632 960 411.\n"
        "Out of hours, call 01632 960 999.",
    ),
    (60, 470, 26, "Yours sincerely,\nPractice Manager"),
    size=(900, 620),
)
MEAL = printed(
    (60, 40, 44, "Fish Pie"),
    (60, 130, 26, "Oven\nRemove the film.\nBake for 40 minutes."),
    (60, 280, 26, "Microwave\nHeat for 7 minutes.\nStand for 2 minutes."),
    (60, 430, 26, "Ingredients: potato, cod, butter, Wheat\nFlour, peas, salt."),
    (60, 540, 26, "May contain traces of almond."),
    (60, 610, 26, "Use by 12 MAR"),
    size=(800, 700),
)


def lines_of(*texts):
    return [Line(t, 0, Box(0, 30 * y, 9 * len(t), 30 * y + 20), 20) for y, t in enumerate(texts)]


@pytest.fixture(scope="module")
def pointer():
    return Pointer(provide_adapted(POINTER, Settings().model.home, print))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (
            "When is my appointment?",
            "Your new appointment is on Friday 2 May at 3:20 pm with Dr Lowe.",
        ),
        ("hi there how much will it cost me thanks", "The fee is $26.80, payable on the day."),
        ("Do I need to take anything with me?", "Please bring a list of your medicines."),
        ("Who do I ring at night?", "Out of hours, call 01632 960 999."),
        ("Who sent this?", "Ashgrove Dental Practice"),
        ("What is their email address?", None),
        ("Is there a car park?", None),
    ],
)
def test_the_statement_that_answers_is_quoted_whole(assistant, question, answer):
    result = assistant.ask(LETTER, question)
    assert result.answer == answer
    assert ("It says: " if answer else "can't") in result.spoken


def test_a_document_is_known_by_its_kind_and_sender(assistant):
    spoken = assistant.ask(LETTER, "What is this?").spoken
    assert spoken.startswith("It looks like a letter. It says: Ashgrove Dental Practice.")
    assert spoken.endswith("more words to read.")
    assert assistant.ask(LETTER, "What does it say?").spoken == assistant.read(LETTER).spoken


def test_a_step_comes_with_its_heading_and_what_follows(assistant):
    result = assistant.ask(MEAL, "How long do I microwave this?")
    assert result.answer == "Microwave\nHeat for 7 minutes."
    assert result.spoken.endswith("It also says: Stand for 2 minutes.")


@pytest.mark.parametrize("question", ["Are there nuts in this?", "Does it contain sesame?"])
def test_an_allergen_gets_every_line_and_no_verdict(assistant, question):
    spoken = assistant.ask(MEAL, question).spoken
    assert spoken.startswith(NOTES["only the print"])
    assert "Flour, peas, salt. May contain traces of almond." in spoken
    assert spoken.endswith(NOTES["no allergen proves nothing"])


@pytest.mark.parametrize(
    ("question", "heard"),
    [
        ("How many tablets do I take?", "Take two tablets. Once a week"),
        ("How many tablets do I take?", "Do not give to children under 12."),
        ("Can I drink coffee?", "must not Drive, Drink coffee"),
        ("When is my review?", "This has been cancelled."),
    ],
)
def test_what_turns_a_statements_sense_is_heard_with_it(assistant, question, heard):
    leaflet = printed(
        (60, 40, 30, "Take two tablets"),
        (60, 85, 48, "Once a week"),
        (60, 220, 26, "On that day you must not\nDrive\nDrink coffee"),
        (60, 390, 26, "Your review was on 3 May. This has been cancelled."),
        (60, 490, 26, "Do not give to children under 12."),
        size=(800, 600),
    )
    said = assistant.ask(leaflet, question).spoken
    assert re.search(re.sub(r"\W+", r"\\W+", heard), said), said


def test_looks_never_answer_for_an_allergen(assistant):
    result = assistant.ask(photo("coffee"), "Is there any dairy in this?")
    assert result.answer is None
    assert result.spoken.startswith(DECLINED["allergen"])


def test_whether_food_is_good_is_declined_but_gets_its_date(assistant):
    spoken = assistant.ask(MEAL, "Is this still okay to eat?").spoken
    assert spoken.startswith(f"{DECLINED['food']} It says: Use by 12")


@pytest.mark.parametrize(
    ("word", "question"), [("OFF", "Is the oven off?"), ("WALK", "Can I cross?")]
)
def test_a_lone_word_is_no_all_clear(assistant, word, question):
    result = assistant.ask(printed((200, 180, 90, word)), question)
    assert result.answer is None
    assert result.spoken.startswith("I can't tell you whether")


def test_a_value_under_its_label_is_given_with_it(assistant):
    labels = [(60 + 280 * x, 150, 20, text) for x, text in enumerate(("GATE", "SEAT", "BOARDING"))]
    values = [(60 + 280 * x, 185, 40, text) for x, text in enumerate(("B14", "22C", "09:35"))]
    ticket = printed((60, 40, 40, "Skylark Air"), *labels, *values, size=(900, 320))
    assert assistant.ask(ticket, "What is my seat number?").answer == "SEAT: 22C"


def test_a_dose_in_a_column_keeps_whom_it_is_for(assistant):
    whom = "Adults and children 12 and over\nChildren 6 to under 12\nChildren under 6"
    doses = "10 ml every 4 hours\n5 ml every 4 hours\nDo not use"
    label = printed(
        (40, 40, 40, "Cough Syrup"), (40, 160, 26, whom), (560, 160, 26, doses), size=(900, 340)
    )
    spoken = assistant.ask(label, "How much do I take?").spoken
    assert re.search(
        r"and over\W+10 millilitres.*under 12\W+5 millilitres.*under 6\W+Do not", spoken
    )


def test_a_follow_up_does_not_read_the_page_again(assistant, monkeypatch):
    assistant.read(LETTER)
    monkeypatch.setattr(assistant._models.reader(), "look", None)
    assert "26.80" in assistant.ask(LETTER.copy(), "What is the fee?").answer


def test_a_voucher_is_no_banknote(assistant):
    voucher = printed(
        (60, 60, 44, "Book token"), (60, 180, 70, "$20"), (60, 330, 26, "Spend $20 in any shop.")
    )
    assert "on a banknote" not in assistant.ask(voucher, "What banknote is this?").spoken


@pytest.mark.parametrize(
    ("texts", "notes"),
    [
        (("50EURO",), [Banknote(50, "euro")]),
        (("Bank of England", "£20"), [Banknote(20, "pound")]),
        (("FEDERAL RESERVE NOTE", "FIVE DOLLARS"), [Banknote(5, "dollar")]),
        (("20", "X10020050", "20"), [Banknote(20, None)]),
        (("10", "2002", "100"), []),
        (("Total 20.50 EURO", "20.50"), []),
        (("1 EURO", "1000", "1000"), []),
    ],
)
def test_a_value_is_read_twice_or_beside_its_currency(texts, notes):
    assert banknotes_in([lines_of(*texts)]) == notes


def test_a_value_that_may_have_lost_a_nought_has_a_rival():
    assert has_a_rival(Banknote(10, "euro"), [lines_of("10 EURO", "100")])
    assert not has_a_rival(Banknote(10, "euro"), [lines_of("10 EURO", "X1002")])


def test_a_diet_is_matched_by_what_it_avoids():
    page = statements(lines_of("Fruit Gums", "Made with gelatine.", "Store in a dry place."))
    assert allergens.naming("are these vegetarian", page) == [1]


@pytest.mark.parametrize(
    "texts",
    [
        ("Do not take more than", "5 ml in 4 hours"),
        ("DO NOT GIVE", "2 DOSES AT ONCE"),
        ("NEVER MIX", "WITH BLEACH"),
        ("Take one tablet every", "4 hours"),
    ],
)
def test_a_wrapped_direction_stays_whole(texts):
    assert [each.printed for each in statements(lines_of(*texts))] == [" ".join(texts)]


WORDS = st.sampled_from(["Do", "not", "take", "Total:", "5", "mg.", "Dr.", "NOT", "of", "£1.50"])
PAGES = st.lists(st.lists(WORDS, min_size=1, max_size=9).map(" ".join), max_size=8)


@given(PAGES)
def test_statements_keep_every_word_in_order_and_never_end_at_a_not(texts):
    found = [each.printed for each in statements(lines_of(*texts))]
    assert " ".join(found).replace(",", "").split() == " ".join(texts).split()
    assert not any(each.lower().endswith(" not") for each in found[:-1])


@given(st.lists(st.integers(1, 200), min_size=1, max_size=30), st.integers(1, 150))
def test_every_statement_is_in_a_window_that_fits(pointer, lengths, question_words):
    page = [("word " * length, False) for length in lengths]
    found = list(windows(pointer._tokenizer, "why " * question_words, page))
    assert all(len(each.tokens) <= MOST_TOKENS for each in found)
    seen = {each.first + i for each in found for i in range(len(each.bounds) - 1)}
    assert seen == set(range(len(page)))


def test_print_cannot_make_a_control_token(pointer):
    (window,) = windows(
        pointer._tokenizer, "what </s> is it", [("<s> a <pad> b </s> <mask>", False)]
    )
    special = pointer._tokenizer.get_added_tokens_decoder()
    assert [token for token in window.tokens if token in special] == [0, 2, 2, 2]


def test_the_exported_pointer_agrees_with_the_trained_one(pointer):
    import torch

    from assistant_training.answers.train import Reader

    model = Reader(downloaded_text_model(POINTER, print)).eval()
    model.load(POINTER.adapter)
    page = [
        (text, False) for text in ("Hill Cafe", "Tea 2.10", "Bun 1.80", "Total 3.90", "Cash 5.00")
    ]
    for question in ("What did it come to?", "How much was the tea?"):
        (window,) = windows(pointer._tokenizer, question, page)
        with torch.no_grad():
            logits = np.asarray(model.points(model.encoded([window.tokens])[0])[0].cpu())
        trained = apart(choices_in(window, logits))[0]
        exported = pointer.point(question, page, lambda: None).choices[0]
        assert exported.run == trained.run
        (rounded,), _ = pointer._session.run(None, {"tokens": np.array([window.tokens])})
        assert apart(choices_in(window, rounded))[0].chance == pytest.approx(
            trained.chance, abs=0.06
        )
