"""A real client on a real server, with the few moves that a person makes in an editor."""

import asyncio
import os
import sys

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from tests.helpers import ROOT

CURSOR = "‸"


class Editor:
    def __init__(self, client):
        self.client = client
        self.texts = {}
        self._version = 0

    @classmethod
    async def start(cls, folder):
        command = [sys.executable, "-m", "lu_lang", "lsp"]
        config = ClientServerConfig(command, server_env=os.environ | {"PYTHONPATH": str(ROOT)})
        client = await config.start()
        client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
        await client.initialize_session(
            types.InitializeParams(
                client_capabilities("visual-studio-code"),
                workspace_folders=[types.WorkspaceFolder(folder.as_uri(), folder.name)],
            )
        )
        return cls(client)

    async def quit(self):
        await self.client.shutdown_session()
        await self.client.stop()
        assert self.client._server.returncode == 0

    def type(self, path, text):
        """Opens or changes a file without saving it. Gives the place of `CURSOR`, if any."""
        uri, before = uri_of(path), text.partition(CURSOR)[0]
        text = text.replace(CURSOR, "")
        self._version += 1
        self.client.diagnostics.pop(uri, None)
        if uri in self.texts:
            change = types.TextDocumentContentChangeWholeDocument(text)
            document = types.VersionedTextDocumentIdentifier(self._version, uri)
            self.client.text_document_did_change(
                types.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = types.TextDocumentItem(uri, "lu", self._version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        return {
            "text_document": named(path),
            "position": types.Position(before.count("\n"), column),
        }

    def close_all(self):
        while self.texts:
            document = types.TextDocumentIdentifier(self.texts.popitem()[0])
            self.client.text_document_did_close(types.DidCloseTextDocumentParams(document))

    async def diagnostics(self, path, until):
        """Waits for a file's diagnostics to have codes that satisfy `until`."""
        async with asyncio.timeout(60):
            while (found := self.client.diagnostics.get(uri_of(path))) is None or not until(
                [diagnostic.code for diagnostic in found]
            ):
                await asyncio.sleep(0.001)
        return found

    def after(self, path, edits):
        """A file's text once the edits are made."""
        text = self.texts.get(uri_of(path)) or path.read_text("utf-8")
        lines = [line.encode("utf-16-le") for line in text.splitlines(keepends=True)]
        units = b"".join(lines)

        def offset(position):
            return sum(map(len, lines[: position.line])) + 2 * position.character

        for edit in sorted(edits, key=lambda edit: -offset(edit.range.start)):
            start, end = offset(edit.range.start), offset(edit.range.end)
            units = units[:start] + edit.new_text.encode("utf-16-le") + units[end:]
        return units.decode("utf-16-le")


def uri_of(path):
    return path if isinstance(path, str) else path.as_uri()


def named(path):
    return types.TextDocumentIdentifier(uri_of(path))
