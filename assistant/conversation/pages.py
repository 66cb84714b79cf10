"""Several pages, taken one after another, as one document."""

from assistant.conversation.history import Answer
from assistant.conversation.state import State
from assistant.findings import Audible, PageStart, Quotation, Transcript, first


def add_to_document(state: State, page: Answer) -> None:
    """It takes the place of the reading before it, and goes on from where it is."""
    history = state.history
    earlier = (
        each
        for each in history.latest_first
        if each is not page and each.command.name == page.command.name and _has_print(each)
    )
    document = next(earlier, None) if page.command.adds_page and _has_print(page) else None
    if not document:
        return
    starts = sum(isinstance(each, PageStart) for each in document.sentences)
    before: list[Audible] = [*[PageStart(0, None)] * (not starts), *document.sentences]
    page.sentences = [*before, PageStart(starts or 1, None), *page.sentences]
    is_begun = page.position or (state.speaking and state.speaking.answer == page.number)
    page.position += len(before) + bool(is_begun)
    texts = [t for each in (document, page) if (t := first(Transcript, each.findings or []))]
    page.findings = [
        Transcript("\n\n".join(t.text for t in texts), texts[0].language),
        *(page.findings or []),
    ]
    history.remove(document)


def _has_print(answer: Answer) -> bool:
    return bool(answer.is_complete and first(Quotation, answer.sentences))
