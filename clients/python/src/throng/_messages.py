"""Lets a caller give either a message or its Protobuf JSON, as a dict."""

from collections.abc import Mapping
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message

Json = Mapping[str, Any]

_FORMS = {"Vec3": '{"x": 1, "y": 0, "z": 2}', "EntityRef": '{"key": "tom"} or {"id": 7}'}


def _short_form_in(source: object, kind: Any) -> str | None:
    """Scenarios allow a list for a point, or a bare key, and Protobuf's words for that mislead."""
    if not isinstance(source, Mapping):
        return None
    for field in kind.fields:
        given = source.get(field.name, source.get(field.json_name))
        if given is None or field.message_type is None:
            continue
        is_list = isinstance(given, list) and all(isinstance(item, Mapping) for item in given)
        for item in given if is_list else [given]:
            if field.message_type.name in _FORMS and not isinstance(item, Mapping):
                return f"write {field.json_name} as {_FORMS[field.message_type.name]}"
            if advice := _short_form_in(item, field.message_type):
                return advice
    return None


def fill(target: Message, source: Message | Json) -> None:
    """Copies the source, so that its owner may change it afterwards."""
    name = type(target).__name__
    if isinstance(source, Mapping):
        target.SetInParent()
        try:
            json_format.ParseDict(dict(source), target)
        except (json_format.ParseError, TypeError) as error:
            cause = _short_form_in(source, target.DESCRIPTOR) or error
            raise ValueError(f"this is not the JSON of a {name}: {cause}") from None
    elif isinstance(source, type(target)):
        target.SetInParent()
        target.CopyFrom(source)
    else:
        raise TypeError(f"expected a v1.{name} or a dict, not {type(source).__name__}")
