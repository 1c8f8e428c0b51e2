"""A file on a web server, read with HTTP range requests, so that only what is read is fetched."""

import io
from typing import Any
from urllib.parse import urlsplit

import requests
import urllib3

from engine.errors import InputError

_TIMEOUT_SECONDS = 30


class RemoteFile(io.RawIOBase):
    """A connection that breaks is resumed, for as long as each one brings more bytes."""

    def __init__(self, url: str) -> None:
        self.url, self._host = url, urlsplit(url).hostname
        self.size = self.received = self._position = 0
        self._response: requests.Response | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_END and not self.size:
            self._connect()
        position = offset + (0, self._position, self.size)[whence]
        if position < 0:
            raise OSError("The position is before the start of the file.")
        if position != self._position:
            self._disconnect()
            self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        while not 0 < self.size <= self._position:
            is_new = self._response is None
            response = self._response or self._connect()
            try:
                data = response.raw.read1(len(buffer))
            except urllib3.exceptions.HTTPError:
                data = b""
            if data:
                buffer[: len(data)] = data
                self._position += len(data)
                self.received += len(data)
                return len(data)
            self._disconnect()
            if is_new:
                raise self._broken()
        return 0

    def close(self) -> None:
        self._disconnect()
        super().close()

    def _connect(self) -> requests.Response:
        headers = {"Range": f"bytes={self._position}-", "Accept-Encoding": "identity"}
        try:
            response = requests.get(
                self.url, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS
            )
        except requests.RequestException as error:
            raise self._broken() from error
        self._response = response
        if not response.ok:
            raise self._failure(f"{self._host} answered with error {response.status_code}")
        if self._position and response.status_code != requests.codes.partial_content:
            raise self._failure(f"{self._host} cannot send a part of the file")
        stated = response.headers.get("Content-Range") or response.headers.get("Content-Length", "")
        size = stated.rpartition("/")[2]
        if not size.isdecimal() or self.size not in (0, int(size)):
            raise self._failure(f"{self._host} sent something other than the file")
        self.size = int(size)
        return response

    def _disconnect(self) -> None:
        if self._response is not None:
            self._response.close()
        self._response = None

    def _broken(self) -> InputError:
        what = "broke" if self.received else "could not be made"
        return self._failure(f"The connection to {self._host} {what}")

    def _failure(self, cause: str) -> InputError:
        return InputError(
            f"{cause}. Nothing was kept. Check the internet connection and try again, or fetch "
            f"{self.url} elsewhere and upload its vectors."
        )
