"""Messages in a stream of bytes: each is a varint length and then the message."""

from google.protobuf.message import DecodeError

from throng import v1
from throng._errors import Error

_MAX_MESSAGE_BYTES = 256 << 20
_MAX_LENGTH_BYTES = 5


def frame(message: v1.ClientMessage) -> bytes:
    body = message.SerializeToString()
    head = bytearray()
    length = len(body)
    while length >= 0x80:
        head.append(length & 0x7F | 0x80)
        length >>= 7
    head.append(length)
    return bytes(head) + body


def foreign_server(address: str) -> Error:
    return Error(f"{address} does not speak Throng's protocol; check the port")


def take_message(stream: bytearray, address: str) -> v1.ServerMessage | None:
    """Removes the first message from the stream, or gives None if that is not whole yet."""
    length = 0
    for place, byte in enumerate(stream[:_MAX_LENGTH_BYTES]):
        length |= (byte & 0x7F) << 7 * place
        if byte < 0x80:
            break
    else:
        if len(stream) < _MAX_LENGTH_BYTES:
            return None
        raise foreign_server(address)
    if length > _MAX_MESSAGE_BYTES:
        raise foreign_server(address)
    end = place + 1 + length
    if len(stream) < end:
        return None
    message = v1.ServerMessage()
    try:
        message.ParseFromString(bytes(stream[place + 1:end]))
    except DecodeError:
        raise foreign_server(address) from None
    del stream[:end]
    return message
