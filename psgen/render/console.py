"""A terminal to talk to."""

import os
import sys
from dataclasses import dataclass

from psgen.render.plain import printable
from psgen.render.terminal import to_text

_COLOURS = {"good": "32", "near": "33", "bad": "31", "quiet": "2"}


@dataclass
class Console:
    width: int = 80

    def say(self, text: str, tone: str = "") -> None:
        """Plain text. A tone adds colour on a terminal, and never carries meaning alone."""
        text = printable(text)
        in_colour = tone and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        print(f"\033[{_COLOURS[tone]}m{text}\033[0m" if in_colour and os.name != "nt" else text)

    def tell(self, markdown: str, tone: str = "") -> None:
        self.say(to_text(markdown, self.width), tone)

    def ask(self, prompt: str) -> str:
        """Raises EOFError when the user types `quit`, as when the input closes."""
        if sys.stdin is None:
            raise EOFError
        reply = input(printable(prompt)).strip()
        if not sys.stdin.isatty():
            self.say(reply)
        if reply.lower() in ("quit", "exit"):
            raise EOFError
        return reply

    def choose(self, question: str, choices: dict[str, str], usual: str = "") -> str:
        """A choice's key, typed as its number or its first letters. Enter takes the usual."""
        keys = list(choices)
        default = str(keys.index(usual) + 1 if usual else 1)
        self.say(question)
        for number, label in enumerate(choices.values(), 1):
            self.say(f"  {number}  {label}")
        while True:
            reply = self.ask(f"Choose 1 to {len(keys)} [{default}]: ").lower() or default
            for number, key in enumerate(keys, 1):
                if reply == str(number) or key.startswith(reply):
                    return key
