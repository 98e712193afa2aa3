"""Descriptions of files and fields."""

class FileDescriptor: ...

class FieldDescriptor:
    name: str
