"""An editor of the tests' own: pygls's client, talking to `fishbook lsp` in another process."""

import asyncio
import sys
from itertools import count

import pytest

PATIENCE = 60


class Editor:
    def __init__(self, encodings=None, markdown=True, watching=None):
        from lsprotocol import converters, types
        from pygls.lsp.client import LanguageClient

        self.types, self.loop = types, asyncio.new_event_loop()
        self.converter = converters.get_converter()
        self.client = client = LanguageClient("tests", "1")
        self.published, self.messages, self.versions = {}, [], count(1)

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.published[params.uri] = params

        @client.feature(types.WINDOW_SHOW_MESSAGE)
        def show(params):
            self.messages.append(params.message)

        self.watched = []

        @client.feature(types.CLIENT_REGISTER_CAPABILITY)
        def register(params):
            for each in params.registrations:
                assert each.method == types.WORKSPACE_DID_CHANGE_WATCHED_FILES
                self.watched += [one["globPattern"] for one in each.register_options["watchers"]]

        watches = watching and types.DidChangeWatchedFilesClientCapabilities(**watching)
        hover = types.HoverClientCapabilities(content_format=["markdown"] if markdown else None)
        able = types.ClientCapabilities(
            general=types.GeneralClientCapabilities(position_encodings=encodings),
            workspace=types.WorkspaceClientCapabilities(did_change_watched_files=watches),
            text_document=types.TextDocumentClientCapabilities(hover=hover),
        )
        code = "from fishbook._cli import main; main()"
        self.wait(client.start_io(sys.executable, "-c", code, "lsp"))
        self.capabilities = self.wait(
            client.initialize_async(types.InitializeParams(able))
        ).capabilities
        self.tell(client.initialized, types.InitializedParams())

    def wait(self, awaitable):
        return self.loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def tell(self, send, params):
        async def sending():
            send(params)

        self.wait(sending())

    def ask(self, method, uri, *position, **more):
        method, params = f"textDocument/{method}", {"textDocument": {"uri": uri}, **more}
        if position:
            params["position"] = dict(zip(("line", "character"), position, strict=True))

        async def asking():
            return await self.client.protocol.send_request_async(method, self.typed(method, params))

        return self.wait(asking())

    def open(self, uri, text):
        item = self.types.TextDocumentItem(uri, "fishbook", next(self.versions), text)
        self.published.pop(uri, None)
        self.tell(self.client.text_document_did_open, self.types.DidOpenTextDocumentParams(item))
        return uri

    def change(self, uri, text):
        types, version = self.types, next(self.versions)
        params = types.DidChangeTextDocumentParams(
            types.VersionedTextDocumentIdentifier(version, uri),
            [types.TextDocumentContentChangeWholeDocument(text)],
        )
        self.tell(self.client.text_document_did_change, params)
        return version

    def notify(self, what, uri):
        self.published.clear()
        method = f"textDocument/{what}"
        params = self.typed(method, {"textDocument": {"uri": uri}})
        self.tell(lambda params: self.client.protocol.notify(method, params), params)

    def saw(self, uri, how):
        """Tells the server that a file was "Created", "Changed" or "Deleted" on disk."""
        self.published.clear()
        event = self.types.FileEvent(uri, self.types.FileChangeType[how])
        params = self.types.DidChangeWatchedFilesParams([event])
        self.tell(self.client.workspace_did_change_watched_files, params)

    def typed(self, method, params):
        return self.converter.structure(params, self.types.METHOD_TO_TYPES[method][2])

    def diagnostics(self, uri, version=None):
        async def arrival():
            while uri not in self.published or version not in (None, self.published[uri].version):
                await asyncio.sleep(0.005)
            return list(self.published[uri].diagnostics)

        return self.wait(arrival())

    def quit(self):
        """Returns the server's exit status."""
        self.wait(self.client.shutdown_async(None))
        self.tell(self.client.exit, None)
        self.wait(self.client.stop())
        self.loop.close()
        return self.client._server.returncode


@pytest.fixture(scope="session")
def start_editor():
    pytest.importorskip("pygls")
    return Editor


@pytest.fixture(scope="module")
def session(start_editor):
    editor = start_editor()
    yield editor
    assert editor.quit() == 0


@pytest.fixture
def editor(session):
    session.messages.clear()
    yield session
    for uri in list(session.published):
        session.notify("didClose", uri)
    assert not [message for message in session.messages if "Error in server" in message]
