"""The text of a file, however it was saved."""

from base64 import b64decode

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.syntax import decode
from jobs import Refusal
from jobs._drafts import FILE


def run(base64: str) -> str:
    try:
        return decode(b64decode(base64), FILE)
    except RulebookError as error:
        fault = error.diagnostics[0]
        raise Refusal(f"{fault.message}. {fault.hint}".strip()) from None
