"""A file that `fishbook compile` or `fishbook export` would write."""

from fishbook._export import page
from fishbook.compiler.lower import lower
from fishbook.compiler.targets import js, python
from jobs import Refusal, parcel
from jobs._drafts import named

_PRINTERS = {".py": python.module_text, ".js": js.module_text, ".d.ts": js.declarations_text}


def run(text: str, name: str, ending: str) -> dict[str, str]:
    if ending == ".html":
        return {"name": name + ending, "text": page(parcel.run(text, name))}
    try:
        made = _PRINTERS[ending](lower(named(text, name)))
    except js.UnfitError as error:
        raise Refusal(f"JavaScript cannot hold this game: {error}.") from None
    return {"name": python.module_name(name) + ending, "text": made}
