"""No command and no event is lost or doubled when a zone's worker is killed or drained."""

from collections import Counter

from cluster_rig import OX_HP, ClusterTest, hit
from proxy import Proxy
from rig import LIMIT_S, poll_until
from throng import v1


class Herder:
    """Hits both oxen, and spawns others with no key: one that was applied twice would make two."""

    def __init__(self, cluster):
        self.cluster = cluster
        self.rounds = 0
        self.hits, self.spawns, self.gaps = [], [], []
        self.events = {"west": [], "east": []}
        cluster.on_zone = self._attend

    def _attend(self, zone, client):
        client.on_event = self.events[zone].append
        client.on_resynchronise = lambda: self.gaps.append(zone)
        client.listen()
        client.subscribe({"everything": True})

    def send(self):
        self.rounds += 1
        for key, x in ("wes", -30), ("eas", 30):
            self.cluster.send(hit(key=key), self.hits.append)
            self.cluster.send({"spawn": {"archetype": "ox", "position": {"x": x}, "radius": 8}},
                              self.spawns.append)
        self.cluster.poll()

    def play(self, rounds):
        """It keeps some commands under way all the time."""
        for _ in range(rounds):
            self.send()
            poll_until(lambda: self.cluster.unacknowledged < 12, self.cluster)

    def check(self, test):
        test.assertTrue(self.cluster.settle(LIMIT_S))
        test.assertEqual([outcome.result.refusal for outcome in self.hits + self.spawns],
                         [""] * 4 * self.rounds)
        for zone, key in ("west", "wes"), ("east", "eas"):
            mirror, events = self.cluster.client(zone).mirror(), self.events[zone]
            last_tick = max(each.tick for each in self.hits + self.spawns if each.zone == zone)
            poll_until(lambda: mirror.tick > last_tick and events and events[-1].tick >= last_tick,
                       self.cluster)
            made = [outcome.result.id for outcome in self.spawns if outcome.zone == zone]
            test.assertEqual(mirror.find(key).hp, OX_HP - self.rounds)
            test.assertCountEqual(mirror.entities, [mirror.find(key).id, *made])
            test.assertEqual([event.number - events[0].number for event in events],
                             list(range(len(events))))
            kinds = Counter(event.body.kind for event in events)
            test.assertEqual((kinds[v1.EVENT_KIND_SPAWNED], kinds[v1.EVENT_KIND_HIT]),
                             (self.rounds, self.rounds))
        test.assertEqual(self.gaps, [])


class Failover(ClusterTest):
    def replace_leader(self, harm, lease):
        west, east = self.leader("west"), self.leader("east", lease=lease)
        heir = self.worker("--zone", "east", lease=lease)
        herder = Herder(self.join(west))
        herder.play(20)
        # A short lease may have passed to the heir already, on a busy machine.
        client = herder.cluster.client("east")
        poll_until(lambda: client.welcome, herder.cluster)
        if client.address == heir.address:
            east, heir = heir, east
        herder.send()
        harm(east)
        herder.play(20)
        herder.check(self)
        self.assertEqual(client.address, heir.address)
        return east

    def test_nothing_is_lost_or_doubled_when_a_leader_is_killed(self):
        self.replace_leader(lambda leader: leader.kill(), lease=2)

    def test_nothing_is_lost_or_doubled_when_a_leader_is_drained(self):
        drained = self.replace_leader(lambda leader: leader.terminate(), lease=LIMIT_S)
        poll_until(lambda: drained.exit_code is not None)
        self.assertEqual(drained.exit_code, 0)

    def test_a_batch_that_a_dead_leader_applied_unheard_is_acknowledged_by_its_heir(self):
        worker = self.leader("west", lease=2)
        proxy = Proxy(self, worker)
        game = self.connect(proxy, name="game", patience=4 * LIMIT_S)
        witness = self.connect(worker)
        witness.subscribe({"everything": True})
        poll_until(lambda: game.welcome and witness.mirror().find("wes"), game, witness)
        proxy.is_mute = True
        unheard = game.send([hit(key="wes")])
        poll_until(lambda: witness.mirror().find("wes").hp < OX_HP, game, witness)
        worker.kill()
        worker.start()
        proxy.is_mute = False
        self.assertTrue(unheard.wait(LIMIT_S).repeated)
        game.subscribe({"everything": True})
        tick = game.send([hit(key="wes")]).wait(LIMIT_S).tick
        poll_until(lambda: game.mirror().tick >= tick, game)
        self.assertEqual(game.mirror().find("wes").hp, OX_HP - 2)
