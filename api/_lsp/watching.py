"""Asking the editor to say when a rulebook changes on disk."""

from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from fishbook._lsp.text import Document
from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.resolve import is_bundled, lineage


class Watchers:
    """The protocol has no way to ask at the start: a watcher is registered, if the editor can."""

    def __init__(self, server: LanguageServer) -> None:
        self._server = server
        self._patterns: set[Path] = set()

    def watch_workspace(self) -> None:
        if self._abilities.dynamic_registration:
            self._register("workspace", "**/*.rules")

    def watch_parents(self, text: Document) -> None:
        """A file that the text extends may lie outside the workspace, or there may be none."""
        if not (self._abilities.dynamic_registration and self._abilities.relative_pattern_support):
            return
        for source in lineage(text.file, text.source, Faults())[1:-1]:
            file = Path(source.file).resolve()
            pattern = file.with_name(f"*{file.suffix}")
            if not is_bundled(source.file) and pattern not in self._patterns:
                self._patterns.add(pattern)
                relative = types.RelativePattern(file.parent.as_uri(), pattern.name)
                self._register(pattern.as_uri(), relative)

    @property
    def _abilities(self) -> types.DidChangeWatchedFilesClientCapabilities:
        workspace = self._server.client_capabilities.workspace
        stated = workspace.did_change_watched_files if workspace else None
        return stated or types.DidChangeWatchedFilesClientCapabilities()

    def _register(self, name: str, pattern: str | types.RelativePattern) -> None:
        """The answer is not awaited: an editor that refuses is served as one that cannot watch."""
        options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher(pattern)])
        watcher = types.Registration(name, types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        self._server.client_register_capability(types.RegistrationParams([watcher]))
