"""Every task, declared once. Front ends build their commands from this, without loading a model."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Switch:
    """A yes-or-no option: a keyword in Python, and a flag that turns it from its default."""

    keyword: str
    default: bool
    help: str

    @property
    def flag(self) -> str:
        return f"--{'no-' * self.default}{self.keyword}"


@dataclass(frozen=True)
class Task:
    name: str
    help: str
    switches: tuple[Switch, ...] = ()
    takes_question: bool = False


TASKS = {
    task.name: task
    for task in (
        Task(
            "describe",
            "say what is in a picture, with its most prominent text",
            (
                Switch("text", True, "give the caption alone"),
                Switch("caption", True, "give the most prominent text alone"),
                Switch("detail", False, "give three or four sentences"),
            ),
        ),
        Task("read", "read all the text in a picture or PDF, in order"),
        Task("scan", "say what a barcode or QR code holds"),
        Task("colour", "name the main colours at the centre"),
        Task("light", "say how bright it is, and on which side"),
        Task("ask", "answer a question about a picture", takes_question=True),
    )
}
