"""A client finds its zone among a cluster's workers, and follows it through failovers."""

import socket

import throng
from cluster_rig import ClusterTest
from rig import LIMIT_S, poll_until
from throng import v1


class Finding(ClusterTest):
    def dead_address(self):
        """Its port is held, so that nothing else can come to listen there."""
        holder = socket.socket()
        self.addCleanup(holder.close)
        holder.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{holder.getsockname()[1]}"

    def test_a_standby_and_another_zones_worker_each_lead_a_client_to_its_zone(self):
        west, east, spare = self.leader("west"), self.leader("east"), self.worker()
        for asked in spare, west:
            self.await_workers(asked, west, east, spare)
            # Being sent on is no loss, so even one that may not reconnect gets there.
            client = self.connect(asked, zone="east", reconnects=False)
            losses = []
            client.on_disconnect = losses.append
            self.assertEqual(client.zones().wait(LIMIT_S).refusal, "")
            self.assertEqual((client.welcome.zone, client.address, losses),
                             ("east", east.address, []))

    def test_the_zones_request_tells_of_the_borders_and_the_workers(self):
        west, east, spare = self.leader("west"), self.leader("east"), self.worker()
        self.await_workers(west, west, east, spare)
        chart = self.connect(west).zones().wait(LIMIT_S).zones
        self.assertEqual(
            {zone.name: (zone.HasField("min_x"), zone.HasField("max_x"), zone.worker.address)
             for zone in chart.zones},
            {"west": (False, True, west.address), "east": (True, False, east.address)})
        self.assertCountEqual([worker.address for worker in chart.workers],
                              [west.address, east.address, spare.address])

    def test_the_other_addresses_are_asked_if_the_first_does_not_answer(self):
        west = self.leader("west")
        with throng.Client(self.dead_address(), zone="west",
                           other_addresses=[self.dead_address(), west.address]) as client:
            poll_until(lambda: client.welcome, client)
            self.assertEqual(client.address, west.address)
        with throng.Cluster(self.dead_address(), other_addresses=iter([west.address])) as cluster:
            losses = []
            cluster.on_disconnect = lambda error, zone: losses.append((str(error), zone))
            self.assertTrue(cluster.settle(LIMIT_S))
            self.assertIn("cannot connect", losses[0][0])
            self.assertIsNone(losses[0][1])
            self.assertCountEqual([zone.name for zone in cluster.zones], ["west", "east"])

    def test_a_client_with_no_zone_keeps_to_the_first_that_it_finds(self):
        west, east = self.leader("west"), self.leader("east")
        self.await_workers(east, west, east)
        client = self.connect(east)
        zones, refusals = [], []
        client.on_connect = lambda welcome: zones.append(welcome.zone)
        client.on_message = lambda message: refusals.append(message.refusal.code)
        poll_until(lambda: zones, client)
        east.terminate()
        poll_until(lambda: v1.REFUSAL_CODE_ELSEWHERE in refusals or len(zones) > 1, client)
        heir = self.worker("--zone", "east")
        poll_until(lambda: len(zones) > 1, client)
        self.assertEqual((zones, client.address), (["east", "east"], heir.address))

    def test_a_client_learns_of_a_later_standby_from_its_zones_request(self):
        west = self.leader("west", lease=2)
        client = self.connect(west)
        poll_until(lambda: client.welcome, client)
        heir = self.worker("--zone", "west", lease=2)
        poll_until(lambda: len(client.zones().wait(LIMIT_S).zones.workers) == 2)
        west.kill()
        poll_until(lambda: client.welcome and client.address == heir.address, client)

    def test_a_zone_that_the_cluster_lacks_is_an_error_that_names_it(self):
        client = self.connect(self.leader("west"), zone="moon")
        with self.assertRaisesRegex(throng.RefusedError, "moon") as caught:
            client.poll_for(LIMIT_S)
        self.assertEqual((caught.exception.code, caught.exception.retry),
                         (v1.REFUSAL_CODE_INVALID, False))

    def test_a_lone_server_has_every_zone_and_no_map(self):
        client = self.connect(self.serve(), zone="east")
        self.assertIn("no worker", client.zones().wait(LIMIT_S).refusal)
        self.assertEqual(client.welcome.zone, "")

    def test_the_other_addresses_are_checked_at_once(self):
        for kind in throng.Client, throng.Cluster:
            with self.assertRaisesRegex(ValueError, "'nowhere' is not an address"):
                kind(other_addresses=["nowhere"])
            with self.assertRaisesRegex(TypeError, "list of addresses"):
                kind(other_addresses="127.0.0.1:7421")
