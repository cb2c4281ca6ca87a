"""Prints a plan as an ES module and its type declarations. Others may use the names below."""

from fishbook.compiler.targets.js.source import (
    UnfitError,
    bots_declarations_text,
    bots_text,
    declarations_text,
    module_text,
)

__all__ = ["UnfitError", "bots_declarations_text", "bots_text", "declarations_text", "module_text"]
