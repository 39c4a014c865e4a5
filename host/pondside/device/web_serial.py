"""The protocol's transport in a browser: Pyodide, over `SerialLine` in static/serial.js."""

from collections.abc import Awaitable
from typing import Protocol, TypeVar

from pondside.device.async_client import AsyncClient
from pondside.device.protocol import TIMEOUT
from pondside.errors import Failure

_Value = TypeVar("_Value")


class _Uint8Array(Protocol):
    def to_bytes(self) -> bytes: ...


class SerialLine(Protocol):
    def open(self) -> Awaitable[None]: ...
    def read(self, ms: float, /) -> Awaitable[_Uint8Array]: ...
    def write(self, data: bytes, /) -> Awaitable[None]: ...
    def close(self) -> Awaitable[None]: ...


async def _promised(promise: Awaitable[_Value]) -> _Value:
    try:
        return await promise
    except Exception as error:  # Every JavaScript error has one class, which only Pyodide has.
        raise OSError(str(error)) from error


class _WebTransport:
    def __init__(self, line: SerialLine) -> None:
        self._line = line

    async def read(self, seconds: float) -> bytes:
        return (await _promised(self._line.read(seconds * 1000))).to_bytes()

    async def write(self, data: bytes) -> None:
        await _promised(self._line.write(data))

    async def close(self) -> None:
        await self._line.close()


async def connect(line: SerialLine, name: str, timeout: float = TIMEOUT) -> AsyncClient:
    """Opens the line. A browser does not say whether a port is busy, forbidden or gone."""
    try:
        await _promised(line.open())
    except OSError as error:
        raise Failure(
            f"{name} will not open. Close any other tab or program that uses it, such as Thonny, "
            "and plug it in afresh. On Linux, your account must be in the dialout group."
        ) from error
    return AsyncClient(_WebTransport(line), name, timeout)
