"""A client for Throng, the deterministic NPC server. The schema's messages are in `throng.v1`."""

from throng import v1
from throng._client import Client
from throng._cluster import Cluster
from throng._entity import Entity, Pose, Segment, Vector
from throng._errand import ClusterResult
from throng._errors import BacklogError, Error, RefusedError, SnapshotError
from throng._events import Event
from throng._mirror import Mirror
from throng._pending import Pending

__all__ = [
    "BacklogError",
    "Client",
    "Cluster",
    "ClusterResult",
    "Entity",
    "Error",
    "Event",
    "Mirror",
    "Pending",
    "Pose",
    "RefusedError",
    "Segment",
    "SnapshotError",
    "Vector",
    "v1",
]
