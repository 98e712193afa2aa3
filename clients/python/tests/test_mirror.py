"""The mirror alone, on snapshots that are written out here, against values worked by hand."""

import random
import unittest

from throng import Mirror, Pose, SnapshotError, Vector, v1


def columns(bits):
    bits = bits.replace(" ", "")
    bits += "0" * (-len(bits) % 8)
    return int(bits, 2).to_bytes(len(bits) // 8, "big")


def mirror_of(*snapshots):
    mirror = Mirror()
    mirror.describe(v1.InstanceInfo(archetypes=["ox", "hen"], factions=["wild"]), 20)
    for snapshot in snapshots:
        mirror.apply(v1.Snapshot(**snapshot))
    return mirror


def at(x, **fields):
    return [{"id": 7, "position": {"x": x}, **fields}]


def along(x, to_x, start_tick, end_tick):
    segment = {"from": {"x": x}, "to": {"x": to_x}, "start_tick": start_tick, "end_tick": end_tick}
    return [v1.Entity(id=7, segment=v1.Segment(**segment))]


# gap 0, dvx 2, dvz -1, dx 3, dz 0, dy 1, dyaw -2.
PACKED_ENTRY = dict(tick=1, full=True, entered=[{"id": 7}], packed={
    "precision": 0.5, "count": 1, "columns": columns("1 00101 010 00111 1 011 00100")})


class Fields(unittest.TestCase):
    def test_an_absent_index_names_the_first_and_one_past_the_end_names_none(self):
        mirror = mirror_of(dict(full=True, entered=[
            {"id": 1}, {"id": 2, "key": "b", "archetype": 1, "faction": 1}]))
        self.assertEqual((mirror.find(1).archetype, mirror.find(1).faction), ("ox", "wild"))
        self.assertEqual((mirror.find("b").archetype, mirror.find("b").faction), ("hen", ""))
        self.assertIsNone(mirror.find(""))

    def test_a_point_is_replaced_whole_and_other_fields_stay(self):
        mirror = mirror_of(
            dict(full=True, entered=at(3, hp=5, climb=2)),
            dict(changed=[{"id": 7, "position": {"z": 1}, "velocity": {"x": 4}}]))
        entity = mirror.find(7)
        self.assertEqual((entity.position, entity.velocity, entity.hp), ((0, 0, 1), (4, 2, 0), 5))

    def test_a_link_with_no_kind_ends_the_link(self):
        link = {"kind": v1.LINK_KIND_JUMP, "end_tick": 9}
        mirror = mirror_of(dict(full=True, entered=at(0, link=link)))
        self.assertEqual(mirror.find(7).link.end_tick, 9)
        mirror.apply(v1.Snapshot(changed=[v1.Entity(id=7, link=v1.Traversal())]))
        self.assertIsNone(mirror.find(7).link)

    def test_packed_motion_is_predicted_rounding_down(self):
        mirror = mirror_of(PACKED_ENTRY)
        entity = mirror.find(7)
        self.assertEqual(entity.position, (1.5, 0.5, 0))
        self.assertEqual((entity.velocity, entity.yaw), ((10, 0, -5), -2))
        # x: 3 + floor(928 / 256) = 6 steps. z: floor(-272 / 256) = -2. An entry leaves no rise.
        mirror.apply(v1.Snapshot(
            tick=2, packed={"count": 1, "stride": 400, "columns": columns("1111111")}))
        self.assertEqual(entity.position, (3, 0.5, -1))


class Interpolation(unittest.TestCase):
    def test_a_pose_lies_between_two_and_turns_the_shorter_way(self):
        mirror = mirror_of(dict(tick=10, full=True, entered=at(0, yaw=170)),
                           dict(tick=14, changed=at(8, yaw=-150)))
        self.assertEqual(mirror.pose_at(7, 10.5), Pose(Vector(1, 0, 0), 175))
        self.assertEqual(mirror.pose_at(7, 13), Pose(Vector(6, 0, 0), -160))
        self.assertEqual(mirror.pose_at(7, 2), Pose(Vector(0, 0, 0), 170))
        self.assertEqual(mirror.pose_at(7, 99), Pose(Vector(8, 0, 0), -150))
        self.assertIsNone(mirror.pose_at(8, 12))

    def test_one_that_is_not_mentioned_stood_still_unless_any_was_deferred(self):
        for deferred, x_at_20, x_at_25 in [(0, 0, 4), (1, 4, 6)]:
            mirror = mirror_of(dict(tick=10, full=True, entered=at(0)),
                               dict(tick=20, deferred=deferred), dict(tick=30, changed=at(8)))
            self.assertEqual(mirror.pose_at(7, 20).position.x, x_at_20)
            self.assertEqual(mirror.pose_at(7, 25).position.x, x_at_25)

    def test_a_segment_is_followed_and_then_stood_at(self):
        mirror = mirror_of(dict(tick=10, full=True, entered=along(0, 8, 10, 50)), dict(tick=20))
        self.assertEqual((mirror.find(7).position.x, mirror.find(7).velocity.x), (2, 4))
        self.assertEqual(mirror.pose_at(7, 12.5).position.x, 0.5)
        mirror.apply(v1.Snapshot(tick=60))
        self.assertEqual((mirror.find(7).position.x, mirror.find(7).velocity.x), (8, 0))

    def test_a_moment_before_the_last_segment_is_on_the_one_before(self):
        mirror = mirror_of(dict(tick=10, full=True, entered=along(0, 8, 10, 50)),
                           dict(tick=30, changed=along(4, 0, 30, 40)))
        self.assertEqual([mirror.pose_at(7, tick).position.x for tick in (0, 20, 35)], [0, 2, 2])


class Damage(unittest.TestCase):
    def test_each_fault_is_named_and_only_a_full_snapshot_mends_it(self):
        faults = {
            "leaves, but never entered": dict(left=[8]),
            "enters twice": dict(entered=[{"id": 7}]),
            "changes, but never entered": dict(changed=[{"id": 8}]),
            "enters with no place": dict(entered=[{"id": 8}]),
            "more entities move": dict(packed={"count": 2**32 - 1}),
            "moves that never entered": dict(packed={"count": 1, "columns": columns("010 111111")}),
            "cut short": dict(packed={"count": 1, "columns": columns("111111 01")}),
            "too long": dict(packed={"count": 1, "columns": columns("0" * 33 + "1" * 50)}),
            "no precision": {**PACKED_ENTRY, "packed": {"count": 1, "columns": b"\xff"}},
            "the last was of tick 1": dict(tick=0),
        }
        for words, fault in faults.items():
            with self.subTest(words):
                mirror = mirror_of(PACKED_ENTRY)
                with self.assertRaisesRegex(SnapshotError, words):
                    mirror.apply(v1.Snapshot(**{"tick": 2, **fault}))
                self.assertEqual(len(mirror.entities), 0)
                with self.assertRaisesRegex(SnapshotError, "no full one"):
                    mirror.apply(v1.Snapshot(tick=3))
                mirror.apply(v1.Snapshot(**PACKED_ENTRY))
                self.assertEqual(list(mirror.entities), [7])

    def test_random_columns_are_read_or_refused_and_raise_nothing_else(self):
        chance = random.Random(1)
        sizes = set()
        for _ in range(2000):
            mirror = mirror_of(PACKED_ENTRY)
            packed = {"count": 1, "stride": chance.getrandbits(32),
                      "columns": chance.randbytes(chance.randrange(8))}
            try:
                mirror.apply(v1.Snapshot(tick=2, packed=packed))
            except SnapshotError:
                pass
            sizes.add(len(mirror.entities))
        self.assertEqual(sizes, {0, 1})
