"""Messages from JSON."""

from typing import Any

from google.protobuf.message import Message

class ParseError(Exception): ...

def ParseDict(json: dict[str, Any], message: Message) -> Message: ...
