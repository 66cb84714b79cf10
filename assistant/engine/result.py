"""A task's findings, gathered into the fields that programs get."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from assistant import findings as found
from assistant.findings import Certainty, Code, Finding, Problem, Silent, codes_in, first
from assistant.language.english.sentences import bare, spoken


@dataclass(frozen=True)
class Result:
    spoken: str = ""
    caption: str | None = None
    text: str = ""
    problem: Problem | None = None
    certainty: Certainty | None = None
    answer: str | None = None  # from ask, colour and light; None when declined
    advice: str | None = None  # from read and scan: how to get a better picture, if one would help
    codes: tuple[Code, ...] = ()
    timings_ms: dict[str, int] = field(default_factory=dict)
    source: str | None = None
    language: str | None = None  # of the print, as an ISO 639-1 code

    def as_json(self) -> dict[str, Any]:
        return {"source": self.source} | asdict(self) | {"codes": list(map(asdict, self.codes))}


def result_of(findings: Sequence[Finding], sentences: Sequence[str] | None = None) -> Result:
    """`sentences` is what was said of them, where that is known already or is not all."""
    if sentences is None:
        sentences = [spoken(each) for each in findings if not isinstance(each, Silent)]
    opening = first(found.Caption, findings) or first(found.PrintedView, findings)
    transcript, timings = first(found.Transcript, findings), first(found.Timings, findings)
    conclusion, guidance = first(found.Conclusion, findings), first(found.Guidance, findings)
    return Result(
        spoken=" ".join(sentences),
        caption=bare(opening) if opening else None,
        text=transcript.text if transcript else "",
        problem=next(filter(None, map(_problem, findings)), None),
        certainty=next(filter(None, map(_certainty, findings)), None),
        answer=bare(conclusion.finding) if conclusion else None,
        advice=spoken(guidance.advice) if guidance else None,
        codes=tuple(codes_in(findings)),
        language=transcript.language if transcript else None,
        timings_ms=timings.steps_ms if timings else {},
    )


def _problem(finding: Finding) -> Problem | None:
    if isinstance(finding, found.Unusable | found.NothingRead | found.NoCode):
        return finding.problem
    return "dark" if isinstance(finding, found.Colours) and not finding.names else None


def _certainty(finding: Finding) -> Certainty | None:
    match finding:
        case found.Caption() | found.Observation():
            return finding.certainty
        case found.PrintedView() | found.Seen(leaves_question_open=False):
            return "sure"
    return None
