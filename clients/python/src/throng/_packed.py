"""Decodes the packed encoding, whose layout is in docs/snapshots.md."""

from collections.abc import Sequence
from dataclasses import dataclass

from throng import v1
from throng._entity import Entity, Vector
from throng._errors import SnapshotError

_COLUMNS = 7
_MOST_ZEROS = 32
_STEPS_IN_A_VELOCITY_STEP = 10


@dataclass(slots=True)
class Steps:
    """The integers that are kept for an entity, from which its next are predicted."""

    x: int = 0
    y: int = 0
    z: int = 0
    vx: int = 0
    vz: int = 0
    yaw: int = 0
    rise: int = 0
    is_new: bool = True

    def advance(self, residuals: Sequence[int], stride: int) -> None:
        dvx, dvz, dx, dz, dy, dyaw = residuals
        self.vx += dvx
        self.vz += dvz
        self.x += (self.vx * stride + 128) // 256 + dx
        self.z += (self.vz * stride + 128) // 256 + dz
        self.rise += dy
        self.y += self.rise
        self.yaw = (self.yaw + dyaw) % 360
        if self.is_new:
            self.rise = 0
            self.is_new = False

    def place(self, entity: Entity, precision: float) -> None:
        speed = precision * _STEPS_IN_A_VELOCITY_STEP
        entity.position = Vector(self.x * precision, self.y * precision, self.z * precision)
        entity.velocity = Vector(self.vx * speed, entity.velocity.y, self.vz * speed)
        entity.yaw = float(self.yaw - 360 if self.yaw > 180 else self.yaw)


def read_moves(packed: v1.Packed, ids: Sequence[int]) -> list[tuple[int, list[int]]]:
    """The id and the six residuals of each entity that moved. `ids` are the mirror's, rising."""
    count = packed.count
    if count > len(ids):
        raise SnapshotError("more entities move than there are")
    codes = _read_codes(packed.columns, _COLUMNS * count)
    signed = [~(code >> 1) if code & 1 else code >> 1 for code in codes[count:]]
    moves = []
    place = -1
    for row in range(count):
        place += codes[row] + 1
        if place >= len(ids):
            raise SnapshotError("an entity moves that never entered")
        moves.append((ids[place], signed[row::count]))
    return moves


def _read_codes(columns: bytes, count: int) -> list[int]:
    # As text, the bits are searched and converted by the interpreter's own loops.
    bits = bin(int.from_bytes(b"\x01" + columns, "big"))[len("0b1"):]
    size = len(bits)
    codes = []
    start = 0
    for _ in range(count):
        one = bits.find("1", start)
        zeros = one - start
        start = one + zeros + 1
        if one < 0 or start > size:
            raise SnapshotError("its columns are cut short")
        if zeros > _MOST_ZEROS:
            raise SnapshotError("a code in its columns is too long")
        codes.append(int(bits[one:start], 2) - 1 if zeros else 0)
    return codes
