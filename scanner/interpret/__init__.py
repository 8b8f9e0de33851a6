"""Reading -> Finding: the one stage that knows both what was seen and the rules."""

from scanner.interpret.verdict import interpret

__all__ = ["interpret"]
