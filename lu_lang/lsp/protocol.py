"""pygls keeps a finished future for every notification, so each keystroke would cost memory."""

from typing import Any

from pygls.protocol import LanguageServerProtocol


class ForgetfulProtocol(LanguageServerProtocol):
    def _handle_notification(self, method_name: str, params: Any) -> None:
        super()._handle_notification(method_name, params)
        for key in [key for key, future in self._request_futures.items() if future.done()]:
            del self._request_futures[key]
