from hypothesis import given
from hypothesis import strategies as st

from assistant.conversation.novelty import Novelty
from assistant.findings import Caption, MoreToRead, Note, Quotation, Transcript, Unusable
from assistant.language.english.sentences import spoken


def said(novelty, now_s, caption=None, text="", problem=None):
    findings = [Caption(caption, "sure")] if caption else [Unusable(problem)] * bool(problem)
    if text:
        findings += [Quotation(text) if len(text) < 60 else MoreToRead(30, False), Transcript(text)]
    news = novelty.news(now_s, findings)
    novelty.heard(now_s, news, findings)
    return list(map(spoken, news))


CAPTIONS = ["A cat on a bed.", "A bus.", "A man with a kite."]
_SIGHTS = st.fixed_dictionaries(
    {
        "caption": st.sampled_from([None, *CAPTIONS]),
        "text": st.sampled_from(["", "Exit", "No exit", "Gate 12", "Gate 13", "88"]),
    }
) | st.just({"problem": "dark"})


@given(st.lists(_SIGHTS, max_size=12), st.floats(0, 1000))
def test_what_was_never_seen_is_said_and_nothing_twice_running(sights, wait_s):
    novelty, now_s, seen = Novelty(), 0, {None, ""}
    for sight in sights:
        first = said(novelty, now_s, **sight)
        if (caption := sight.get("caption")) not in seen:
            assert first[0] == caption
        if (text := sight.get("text")) not in seen:
            assert first[-1] == f"It says: {text}."
        seen |= {caption, text}
        now_s += wait_s
        assert not set(first) & set(said(novelty, now_s, **sight))


def test_a_rewording_is_no_news_but_another_scene_is():
    novelty = Novelty()
    assert said(novelty, 0, "A man riding a bike down a street.")
    assert not said(novelty, 5, "A person riding a bicycle on a road.")
    assert said(novelty, 6, "A man riding a horse on a beach.")
    assert said(novelty, 7, "A dog on a sofa.")
    assert said(novelty, 8, "A cat on a sofa.")
    assert said(novelty, 9, "A cat and a dog and a child.")


def test_one_digit_or_a_not_is_news():
    novelty = Novelty()
    for now_s, text in enumerate(["Oven 180", "Oven 190", "Oven 180", "Do not enter", "Enter"]):
        assert said(novelty, now_s, text=text) == [f"It says: {text}."]


def test_a_turned_page_is_news_and_a_misread_word_is_not():
    novelty, page = Novelty(), " ".join(a + b for a in "abcde" for b in "uvwxyz")
    assert said(novelty, 0, "A page.", page)
    assert not said(novelty, 2, "A page.", page.replace("au", "aa"))
    assert said(novelty, 4, "A page.", page[::-1]) == ["New text.", "About 30 words to read."]


def test_new_text_is_not_promised_where_none_can_be_read():
    assert Novelty().news(0, [Note("unreadable"), Transcript("Xt [?] [?]")]) == []


def test_what_has_just_been_read_out_is_no_news():
    novelty, reading = Novelty(), [Quotation("Gate 12", "passage"), Transcript("Gate 12")]
    novelty.heard(0, reading[:1], reading)
    assert said(novelty, 1, text="Gate 12") == []
    assert said(novelty, 2, text="Gate 13") == ["It says: Gate 13."]


def test_advice_is_given_once():
    novelty = Novelty()
    assert [bool(said(novelty, 100 * n, problem="dark")) for n in range(3)] == [True, False, False]
    said(novelty, 300, "A lamp.")
    assert said(novelty, 400, problem="dark")
