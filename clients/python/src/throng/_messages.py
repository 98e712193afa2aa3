"""Lets a caller give either a message or its Protobuf JSON, as a dict."""

from collections.abc import Mapping
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

Json = Mapping[str, Any]


def fill(target: Message, source: Message | Json) -> None:
    """Copies the source, so that its owner may change it afterwards."""
    name = type(target).__name__
    if isinstance(source, Mapping):
        target.SetInParent()
        try:
            json_format.ParseDict(dict(source), target)
        except (json_format.ParseError, TypeError) as error:
            raise ValueError(f"this is not the JSON of a {name}: {error}") from None
    elif isinstance(source, type(target)):
        target.SetInParent()
        target.CopyFrom(source)
    else:
        raise TypeError(f"expected a v1.{name} or a dict, not {type(source).__name__}")
