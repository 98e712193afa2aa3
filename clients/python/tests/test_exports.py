"""What the package exports, and the shapes that let it grow without breaking a caller."""

import dataclasses
import unittest

import throng
from throng import Pose, Segment, Vector, v1


class Exports(unittest.TestCase):
    def test_v1_has_the_protocol_and_none_of_the_servers_own_schemas(self):
        for name in "Command", "EntityFlag", "ENTITY_FLAG_STUNNED", "LogOverview", "Package":
            self.assertTrue(hasattr(v1, name), name)
        for name in "LogHeader", "Lease", "BorderLetter", "DeedKind", "TableImage":
            self.assertFalse(hasattr(v1, name), name)

    def test_only_a_vector_is_a_tuple_so_a_new_field_breaks_no_unpacking(self):
        exported = [getattr(throng, name) for name in throng.__all__]
        self.assertEqual([each for each in exported
                          if isinstance(each, type) and issubclass(each, tuple)], [Vector])

    def test_a_pose_and_a_segment_cannot_be_changed(self):
        with self.assertRaises(dataclasses.FrozenInstanceError):
            Pose(Vector(), 0).yaw = 1
        with self.assertRaises(dataclasses.FrozenInstanceError):
            Segment(Vector(), Vector(), 0, 1).end_tick = 2
