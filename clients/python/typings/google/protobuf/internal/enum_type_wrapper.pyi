"""The metaclass that the generated stubs give to enums."""

class EnumTypeWrapper(type):
    def Name(cls, number: int) -> str: ...
