"""A client that knows only the schema of one release, and speaks in bytes."""

import socket

from google.protobuf import descriptor_pb2, message_factory
from google.protobuf.json_format import MessageToDict


def message_types(release):
    schema = descriptor_pb2.FileDescriptorSet.FromString((release / "schema.binpb").read_bytes())
    types = message_factory.GetMessages(schema.file)
    return types["throng.v1.ClientMessage"], types["throng.v1.ServerMessage"]


def framed(body):
    length, rest = b"", len(body)
    while rest > 127:
        length, rest = length + bytes([rest & 127 | 128]), rest >> 7
    return length + bytes([rest]) + body


def frames(stream):
    while True:
        size = shift = 0
        while byte := stream.read(1):
            size, shift = size | (byte[0] & 127) << shift, shift + 7
            if byte[0] < 128:
                break
        if not byte:
            return
        yield stream.read(size)


def converse(release, address, bodies):
    """Sends each once the request before it is answered. Returns the bodies that came."""
    ClientMessage, ServerMessage = message_types(release)
    host, _, port = address.rpartition(":")
    came = []
    with socket.create_connection((host, int(port)), timeout=300) as connection, \
            connection.makefile("rb") as stream:
        for body in bodies:
            connection.sendall(framed(body))
            if ClientMessage.FromString(body).HasField("request"):
                for answer in frames(stream):
                    came.append(answer)
                    if ServerMessage.FromString(answer).HasField("reply"):
                        break
    return came


def as_dicts(release, bodies):
    ServerMessage = message_types(release)[1]
    return [MessageToDict(ServerMessage.FromString(body)) for body in bodies]
