"""The session with an editor: which texts are open, and when each is checked."""

import asyncio
import io
import logging
import os
import sys
from importlib.metadata import version
from typing import Any, BinaryIO, cast

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from fishbook._console.ending import report_refusal
from fishbook._lsp import answers
from fishbook._lsp.findings import findings, quick_fixes
from fishbook._lsp.text import Document
from fishbook._lsp.watching import Watchers
from fishbook.dsl.diagnostics import RulebookError

_PAUSE_SECONDS = 0.1


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts are asked for: pygls applies edits by Python's line ends, not the editor's.
        super().__init__("fishbook", version("fishbook"), types.TextDocumentSyncKind.Full)
        self.texts: dict[str, Document] = {}
        self.asked_to_stop = False
        self.watchers = Watchers(self)
        self._checks: set[asyncio.Task[None]] = set()

    def read(self, uri: str) -> Document:
        source = self.workspace.get_text_document(uri).source
        return Document(uri, source, self.workspace.position_codec)

    def check(self, uri: str, pause: float = 0) -> None:
        """Soon publishes what is wrong with a text, unless it changes or is closed meanwhile."""
        self.texts[uri] = text = self.read(uri)
        number = self.workspace.get_text_document(uri).version
        task = asyncio.create_task(self._publish(text, number, pause))
        self._checks.add(task)
        task.add_done_callback(self._checks.discard)

    def check_all(self, pause: float = 0) -> None:
        """For when a file has changed, which any open text may extend."""
        for uri in list(self.texts):
            self.check(uri, pause)

    async def _publish(self, text: Document, number: int | None, pause: float) -> None:
        def outdated() -> bool:
            return self.texts.get(text.uri) is not text

        await asyncio.sleep(pause)
        found = [] if outdated() else await asyncio.to_thread(findings, text, outdated)
        if not outdated():
            self.watchers.watch_parents(text)
            params = types.PublishDiagnosticsParams(text.uri, found, number)
            self.text_document_publish_diagnostics(params)


class _Output(io.RawIOBase):
    """Standard output. If it fails, pygls would go on trying to say so to the editor."""

    def write(self, data: Any) -> int:
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except OSError as error:
            os._exit(report_refusal(error))  # `sys.exit` would wait for the thread that reads
        return len(data)


class _OneLine(logging.Formatter):
    """pygls logs a message that it cannot read with a traceback."""

    def format(self, record: logging.LogRecord) -> str:
        cause = f": {record.exc_info[1]}" if record.exc_info else ""
        return f"{record.levelname.lower()}: {record.getMessage()}{cause}"


def serve() -> int:
    """Talks over standard input and output until the editor leaves. Returns the exit status."""
    server = Server()
    _follow_texts(server)
    _answer_questions(server)
    log = logging.StreamHandler()
    log.setFormatter(_OneLine())
    logging.getLogger("pygls").addHandler(log)
    server.start_io(stdout=cast(BinaryIO, _Output()))
    return 0 if server.asked_to_stop else 1


def _follow_texts(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        server.check(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        server.check(params.text_document.uri, _PAUSE_SECONDS)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(params: types.DidSaveTextDocumentParams) -> None:
        server.check_all()

    @server.feature(types.INITIALIZED)
    def started(params: types.InitializedParams) -> None:
        server.watchers.watch_workspace()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
        server.check_all(_PAUSE_SECONDS)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        uri = params.text_document.uri
        server.texts.pop(uri, None)
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    @server.feature(types.SHUTDOWN)
    def stop(params: None) -> None:
        server.asked_to_stop = True
        server.texts.clear()


def _answer_questions(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["="]))
    def complete(params: types.CompletionParams) -> list[types.CompletionItem]:
        return answers.completions(server.read(params.text_document.uri), params.position)

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        able = server.client_capabilities.text_document
        formats = (able.hover.content_format if able and able.hover else None) or ()
        text = server.read(params.text_document.uri)
        return answers.hovered(text, params.position, types.MarkupKind.Markdown in formats)

    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> types.Location | None:
        return answers.definition(server.read(params.text_document.uri), params.position)

    kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix])

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, kinds)
    async def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        uri = params.text_document.uri
        text = server.texts.get(uri) or server.read(uri)
        return await asyncio.to_thread(quick_fixes, text, params.range)

    @server.feature(types.TEXT_DOCUMENT_FORMATTING)
    def formatting(params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
        try:
            return answers.formatted(server.read(params.text_document.uri))
        except RulebookError as error:
            first = error.diagnostics[0]
            message = f"Not formatted. {first.span}: {first.message}"
            server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))
            return None

    @server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, answers.LEGEND)
    def colours(params: types.SemanticTokensParams) -> types.SemanticTokens:
        return answers.colours(server.read(params.text_document.uri))
