"""Everyday wordings, put into the language's plain words by the tables in grammar/spellings."""

from fishbook.dsl.spellings.readings import Respelling, respellings, spelling_words, words_read
from fishbook.dsl.spellings.sentence import Earlier

__all__ = ["Earlier", "Respelling", "respellings", "spelling_words", "words_read"]
