"""A request that is turned down, with its status and a sentence fit to be spoken."""

from assistant.errors import AssistantError


class Refusal(AssistantError):
    def __init__(self, status: int, sentence: str, retry_after_s: int | None = None) -> None:
        super().__init__(sentence)
        self.status, self.retry_after_s = status, retry_after_s
