"""The language server. Its modules need the `lsp` extra, so none is imported here."""

__all__ = ["server"]
