"""Loads what the first slip of the fingers would otherwise wait for."""

from fishbook.dsl.check import Checked
from jobs._drafts import FILE


def run() -> None:
    Checked(FILE, "game Slip extends scopa\na King takes the tabel").diagnostics()
