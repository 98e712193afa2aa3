"""Repeated fields and maps."""

from abc import ABCMeta
from collections.abc import MutableMapping, MutableSequence
from typing import TypeVar

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

class RepeatedScalarFieldContainer(MutableSequence[_Value], metaclass=ABCMeta): ...

class RepeatedCompositeFieldContainer(MutableSequence[_Value], metaclass=ABCMeta):
    def add(self) -> _Value: ...

class ScalarMap(MutableMapping[_Key, _Value], metaclass=ABCMeta): ...
class MessageMap(MutableMapping[_Key, _Value], metaclass=ABCMeta): ...
