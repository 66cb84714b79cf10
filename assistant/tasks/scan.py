"""The barcodes and QR codes of every page."""

from collections.abc import Iterator

from assistant.findings import Code, CodeRead, Finding, Guidance, NoCode, Note
from assistant.tasks.task import Task
from assistant.tasks.workbench import Workbench
from assistant.vision.check import find_problem
from assistant.vision.codes import search_for_codes


def run(bench: Workbench) -> Iterator[Finding]:
    document = bench.document
    codes: list[Code] = []
    for index in range(document.page_count):
        picture = document.page(index)
        for code in search_for_codes(picture, bench.threads, bench.check_cancel):
            if code not in codes:
                codes.append(code)
                yield CodeRead(code)
    if not codes and not document.is_photo:
        yield Note("no code")
    elif not codes:
        advice = NoCode(find_problem(picture))
        yield advice
        yield Guidance(advice)


TASK = Task(
    "scan",
    "say what a barcode or QR code holds",
    run,
    keys="c",
    says="scan the barcode|try scanning|look for a code|barcode|scan the code|qr code|"
    "scan the qr code|read the barcode|"
    "read the qr code|find the barcode",
    rank=3,
    side_px=1600,
    seeking="guided",
)
