"""What the three wire protocols have in common."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from itinerary.llm.shapes import Json, Prompt, Reply, Usage

THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Target:
    model: str
    effort: str | None
    host: str


class Exchange(ABC):
    """One prompt on one protocol: writes the request and reads the stream's events. Does no I/O."""

    path: ClassVar[str]
    headers: ClassVar[dict[str, str]] = {}

    def __init__(self, target: Target, prompt: Prompt, usage: Usage) -> None:
        self.target = target
        self.prompt = prompt
        self.usage = usage
        self.text: list[str] = []
        self.urls: set[str] = set()
        self.answer_id = ""  # For servers that put no request id in their headers.
        self.characters = 0  # Of text and thinking so far.
        self.counted = False  # The provider has reported the final usage.
        self.ended = False  # The stream's terminal event has come.

    @abstractmethod
    def body(self) -> Json: ...

    @abstractmethod
    def take(self, data: str) -> bool:
        """Reads one event. False when it only keeps the connection alive."""

    @abstractmethod
    def finish(self) -> Reply | None:
        """The answer of an ended stream, or None when `body` must be sent again to continue it."""

    def write(self, text: str) -> None:
        self.text.append(text)
        self.characters += len(text)

    def reply(self) -> Reply:
        return Reply("".join(self.text), frozenset(self.urls))
