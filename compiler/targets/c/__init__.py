"""Prints a plan as C, and builds that. Others may use the names below."""

from fishbook.compiler.targets.c.build import BuildError, compiler, load_library, unload_with
from fishbook.compiler.targets.c.source import LIMB_BITS, library_text, limbs, stored_fields

__all__ = [
    "LIMB_BITS", "BuildError", "compiler", "library_text", "limbs", "load_library",
    "stored_fields", "unload_with",
]  # fmt: skip
