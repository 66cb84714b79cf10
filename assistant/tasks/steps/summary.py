"""What a document is: its kind, then the print that gives its sender, title and subject."""

from collections.abc import Iterator

from assistant.findings import UNCLEAR, Finding, KindOfPrint, MoreToRead, PrintedView
from assistant.language.english.summaries import KINDS, SUMMARY_QUESTIONS
from assistant.lexicon import word_count
from assistant.tasks.steps.pointing import Answer, PrintedPage

KIND_ABOVE = 0.7
PART_ABOVE = 0.4
LEAST_KIND_WORDS = 10


def summary(page: PrintedPage, opening: PrintedView) -> Iterator[Finding]:
    """Nothing at all if no statement names it."""
    pointed = {part: page.pointed(question) for part, question in SUMMARY_QUESTIONS.items()}
    best = {part: Answer(page, each.choices[0]) for part, each in pointed.items() if each.choices}
    parts = {
        part: answer.chosen
        for part, answer in best.items()
        if answer.choice.chance > PART_ABOVE
        and word_count(answer.printed) > 2 * answer.printed.count(UNCLEAR)
    }
    if not parts:
        return
    kind, chance = max(pointed["title"].kinds.items(), key=lambda each: each[1])
    is_sure = chance > KIND_ABOVE and KINDS[kind] and page.words >= LEAST_KIND_WORDS
    yield KindOfPrint(kind) if is_sure else opening
    chosen = list(dict.fromkeys(index for run in parts.values() for index in run))
    yield from page.quote(chosen)
    cores = dict.fromkeys(index for part in parts for index in best[part].core)
    yield from page.conclusion([index for index in cores if page.is_whole([index])] or chosen)
    if (rest := page.words - sum(word_count(page.statements[i].printed) for i in chosen)) > 0:
        yield MoreToRead(rest, follows_quotation=True)
