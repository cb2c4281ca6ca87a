"""What a generated module is called."""

import keyword
import re
import sys
import unicodedata


def module_name(name: str) -> str:
    """A name that Python can import, that hides no standard module, and that is never a path."""
    plain = re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).lower()).strip("_")[:60]
    plain = "".join(char for char in plain if f"_{char}".isidentifier())
    if not plain.isidentifier():
        return f"game_{plain}".rstrip("_")
    if keyword.iskeyword(plain) or plain in (*sys.stdlib_module_names, "fishbook"):
        return f"{plain}_game"
    return plain
