"""Bytes to text, however an editor saved them."""

import codecs
import re
import unicodedata

from fishbook.dsl.diagnostics import RulebookError, Spot, diagnostic
from fishbook.dsl.span import Span

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_BIG_ENDED = (codecs.BOM_UTF32_BE, codecs.BOM_UTF16_BE)
_CARD = re.compile(r"([♣♦♥♠])(\w+)|(\w+)([♣♦♥♠])")
_LETTERS = str.maketrans("♣♦♥♠", "CDHS")
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_ASCII = re.compile("[ -~\t\r\n]")
_BINARY = re.compile("[\x00-\x08\x0e-\x19\x1f]")
_MULTIBYTE = re.compile(rb"[\xc2-\xc5][\x80-\xbf]|\xe2[\x80-\xbf]{2}")

NEWLINE = re.compile("\r\r\n|\r\n|\r|\n")
RARE_BREAK = "[\v\f\x1c-\x1e\x85\u2028\u2029]"
LINE_BREAK = re.compile(f"\f?(?:{NEWLINE.pattern})\f?|{RARE_BREAK}")
"""A page break beside a line's end adds no line, so that lines keep the numbers an editor shows."""


def decode(data: bytes, file: str, line_break: re.Pattern[str] = LINE_BREAK) -> str:
    """The text of a file, with "\\n" line ends and no byte order mark.

    Raises `RulebookError`, naming `file`, if it is not text.
    """
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = tidy(data[: error.start].decode(encoding, "replace"), line_break)
        if b"\0" in data and encoding in ("utf-8", "cp1252"):
            raise _error("binary-file", file, "") from None
        raise _error("bad-encoding", file, before, encoding=encoding.upper()) from None
    if _BINARY.search(text):
        raise _error("binary-file", file, "")
    return tidy(text, line_break)


def tidy(text: str, line_break: re.Pattern[str] = LINE_BREAK) -> str:
    """Plain line ends and composed accents, without the marks that editors put at either end."""
    text = line_break.sub("\n", text)
    return unicodedata.normalize("NFC", text.lstrip("\ufeff").rstrip("\x1a"))


def saved_as(data: bytes, text: str) -> bytes:
    """A new text for the file that held `data`, in its encoding and with its line ends.

    Lines that are unchanged keep their very bytes. Raises `UnicodeEncodeError`.
    """
    from difflib import SequenceMatcher

    encoding = _encoding(data)
    if encoding in ("utf-16", "utf-32"):
        encoding += "-be" if data.startswith(_BIG_ENDED) else "-le"
    saved = data.decode(encoding)
    body = saved.lstrip("\ufeff")
    mark, tail = saved[: len(saved) - len(body)], body[len(body.rstrip("\x1a")) :]
    body = body.rstrip("\x1a")
    lines, ends = LINE_BREAK.split(body), [*LINE_BREAK.findall(body), ""]
    usual = max(sorted(set(ends) - {""}) or ["\n"], key=ends.count)
    old, new, written = [unicodedata.normalize("NFC", x) for x in lines], text.split("\n"), []
    for change, start, stop, first, last in SequenceMatcher(None, old, new).get_opcodes():
        spelt = {unicodedata.normalize("NFC", w): w for x in lines[start:stop] for w in x.split()}
        for at, line in enumerate(new[first:last], start):
            words = [spelt.get(word, word) for word in re.split(r"(\s+)", line)]
            end = ends[at] if at < stop else ""
            written += [lines[at] if change == "equal" else "".join(words), end or usual]
    whole = mark + "".join(written[:-1]) + tail
    if encoding == "cp1252":  # it has no suit symbols, which an inherited rule may bring
        whole = _CARD.sub(lambda m: (m[2] or m[3]) + (m[1] or m[4]).translate(_LETTERS), whole)
    return whole.encode(encoding)


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in (head := data[:8000]):
        likeliest = max(_WIDE, key=lambda encoding: _plainness(head, encoding))
        if _plainness(head, likeliest) > max(3, len(head) / 100):
            return likeliest
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # A file that is partly UTF-8 would be misread as a whole in any other encoding.
        return "utf-8" if _MULTIBYTE.search(data) else "cp1252"
    return "utf-8"


def _plainness(data: bytes, encoding: str) -> int:
    """How much of the data is ASCII in this encoding, less what is no text at all."""
    text = data.decode(encoding, "replace")
    return len(_ASCII.findall(text)) - len(_BINARY.findall(text)) - text.count("\ufffd")


def _error(code: str, file: str, before: str, encoding: str = "") -> RulebookError:
    line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
    spot = Spot(Span(file, line, column, line, column + 1))
    return RulebookError([diagnostic(code, spot, encoding=encoding)])
