"""A cluster sends each command to the zone that it is for."""

from unittest import mock

import throng
from cluster_rig import OX_HP, ClusterTest, hit
from proxy import Proxy
from rig import LIMIT_S, place, poll_until, spawn, step, sync
from throng import v1


class Routing(ClusterTest):
    def setUp(self):
        super().setUp()
        self.west, self.east = self.leader("west"), self.leader("east")
        self.cluster = self.join(self.west)
        self.cluster.on_zone = lambda zone, client: client.subscribe({"everything": True})

    def apply(self, command, cluster=None):
        outcome = (cluster or self.cluster).send(command).wait(LIMIT_S)
        self.assertEqual(outcome.result.refusal, "")
        return outcome

    def copies_of(self, key):
        """By zone."""
        return {zone.name: entity for zone in self.cluster.zones
                if (entity := self.cluster.client(zone.name).mirror().find(key))}

    def await_only_in(self, zone, key):
        poll_until(lambda: list(self.copies_of(key)) == [zone], self.cluster)
        return self.copies_of(key)[zone]

    def seen_after(self, outcome, key):
        mirror = self.cluster.client(outcome.zone).mirror()
        poll_until(lambda: mirror.tick >= outcome.tick, self.cluster)
        return mirror.find(key)

    def test_a_spawn_goes_to_the_zone_of_its_position(self):
        self.assertEqual([self.apply(spawn(key, x)).zone for key, x in [("a", -1), ("b", 0)]],
                         ["west", "east"])
        self.assertEqual([self.cluster.zone_at(x, 1e6) for x in (-0.01, 0, -1e-60)],
                         ["west", "east", "east"])

    def test_an_entity_is_searched_for_by_key_or_id_and_one_that_is_nowhere_is_refused(self):
        by_key = self.apply(hit(key="wes"))
        stranger = self.join(self.east, name="stranger")
        self.assertEqual((by_key.zone, self.apply(hit(id=by_key.result.id), stranger).zone),
                         ("west", "west"))
        self.assertEqual(self.apply({**hit(key="eas"), "instance": "west"}).zone, "east")
        missing = self.cluster.send(hit(key="nobody")).wait(LIMIT_S).result
        self.assertTrue(missing.entity_not_found)
        self.assertIn("nobody", missing.refusal)

    def test_commands_follow_an_npc_over_the_border_in_their_order_and_once_each(self):
        self.apply(spawn("walker", -8))
        self.cluster.send({"order": {"npc": {"key": "walker"}, "moveTo": {"x": 30}}})
        outcomes = []
        hits = [self.cluster.send(hit(key="walker"), outcomes.append)]

        def has_crossed():
            # A hit at each poll, so that some always wait behind those that are sent on.
            hits.append(self.cluster.send(hit(key="walker"), outcomes.append))
            return outcomes and outcomes[-1].zone == "east"

        poll_until(has_crossed, self.cluster)
        self.assertTrue(self.cluster.settle(LIMIT_S))
        self.assertEqual([id(each) for each in outcomes], [id(each.answer) for each in hits])
        self.assertEqual({(each.zone, each.result.refusal) for each in outcomes},
                         {("west", ""), ("east", "")})
        self.assertEqual(self.seen_after(outcomes[-1], "walker").hp, OX_HP - len(hits))

    def test_an_actor_keeps_its_id_as_it_walks_and_leaps_from_zone_to_zone(self):
        first = self.apply(place("ada", -5))
        steps = [self.cluster.send(place("ada", x)) for x in range(-4, 20)]
        self.assertEqual({each.wait(LIMIT_S).result.id for each in steps}, {first.result.id})
        self.await_only_in("east", "ada")
        self.assertEqual((first.zone, self.apply(place("ada", 50)).zone), ("west", "east"))
        self.apply(place("ada", -50))
        last = self.apply(place("ada", -51))
        self.assertEqual(self.await_only_in("west", "ada").id, first.result.id)
        self.assertEqual(last.result.id, first.result.id)

    def test_an_actor_that_another_game_took_far_away_is_not_made_twice(self):
        id = self.apply(place("ada", -50)).result.id
        self.apply({"setActor": {"id": id, "position": {"x": 50}}},
                   self.join(self.east, name="other"))
        self.await_only_in("east", "ada")
        west = self.cluster.client("west")
        # For some seconds of its own clock, a zone remembers where those who left have gone.
        west.request({"speed": {"factor": 20}})
        poll_until(lambda: west.send([hit(id=id)]).wait(LIMIT_S).results[0].entity_not_found)
        back = self.apply(place("ada", -50))
        self.assertEqual((back.result.id, back.zone), (id, "east"))

    def test_an_actor_that_another_game_removed_is_made_anew_where_it_is_set(self):
        old = self.apply(place("ada", -50)).result.id
        self.apply({"despawn": {"id": old}}, self.join(self.east, name="other"))
        new = self.apply(place("ada", -40))
        self.assertNotEqual(new.result.id, old)
        self.assertEqual(new.zone, "west")

    def test_a_spawn_does_not_overtake_the_despawn_of_its_key_in_another_zone(self):
        commands = [{"despawn": {"key": "wes"}}, spawn("wes", 30), hit(key="wes")]
        outcomes = []
        for command in commands:
            self.cluster.send(command, outcomes.append)
        self.assertTrue(self.cluster.settle(LIMIT_S))
        self.assertEqual([(each.zone, each.result.refusal) for each in outcomes],
                         [("west", ""), ("east", ""), ("east", "")])
        self.assertEqual(self.seen_after(outcomes[-1], "wes").hp, OX_HP - 1)

    def test_a_lasting_redirect_of_threat_keeps_its_turn_among_the_commands_of_its_source(self):
        # The hit must search both zones before the spawn can go.
        self.cluster.send(hit(key="calf"))
        self.cluster.send(spawn("calf", -30))
        redirect = {"source": {"key": "calf"}, "redirect": {"key": "wes"}, "seconds": 5}
        self.assertEqual(self.apply({"changeThreat": redirect}).zone, "west")

    def test_a_client_is_found_by_its_zone_and_its_loss_names_that_zone(self):
        losses = []
        self.cluster.on_disconnect = lambda error, zone: losses.append((error.retry, zone))
        self.apply(hit(key="eas"))
        self.assertEqual(self.cluster.client("east").address, self.east.address)
        with self.assertRaisesRegex(LookupError, "'moon'.*'west'"):
            self.cluster.client("moon")
        self.east.kill()
        poll_until(lambda: losses, self.cluster)
        self.assertEqual(losses[0], (True, "east"))

    def test_a_command_for_the_world_goes_to_all_zones_or_to_the_one_that_it_names(self):
        def alarms():
            replies = {zone: self.cluster.client(zone).request({"inspect": {}}).wait(LIMIT_S)
                       for zone in ("west", "east")}
            return {zone: reading.value for zone, reply in replies.items()
                    for reading in reply.inspection.blackboard if reading.name == "world.alarm"}

        self.apply({"setVariable": {"name": "alarm", "flag": True}})
        self.assertEqual(alarms(), {"west": "true", "east": "true"})
        self.apply({"setVariable": {"name": "alarm", "flag": False}, "instance": "west"})
        self.assertEqual(alarms(), {"west": "false", "east": "true"})

    def test_a_command_for_all_zones_is_applied_if_one_applies_it(self):
        for zone in "west", "east":
            self.apply({"setObstacle": {"key": "rock", "position": {}, "radius": 1},
                        "instance": zone})
            self.assertEqual(self.apply({"removeObstacle": {"key": "rock"}}).zone, zone)
        refused = self.cluster.send({"removeObstacle": {"key": "rock"}}).wait(LIMIT_S)
        self.assertIn("rock", refused.result.refusal)

    def test_a_command_for_all_zones_is_forgotten_if_one_forgets_and_none_applies_it(self):
        self.assertTrue(self.cluster.settle(LIMIT_S))
        west, east = self.cluster.client("west"), self.cluster.client("east")
        with mock.patch.object(east, "send") as send:
            pending = self.cluster.send({"removeObstacle": {"key": "rock"}})
            poll_until(lambda: send.called and not west.unacknowledged, self.cluster)
        _, acknowledge = send.call_args.args
        acknowledge(v1.Acknowledgement(forgotten=True))
        self.assertEqual((pending.answer.zone, pending.answer.forgotten), ("east", True))

    def test_the_commands_of_an_instance_all_go_to_one_zone(self):
        commands = [{"createInstance": {}}, spawn("a", -30), hit(key="a"), hit(key="wes")]
        self.assertEqual({self.apply({**each, "instance": "den"}).zone for each in commands},
                         {"east"})

    def test_commands_that_do_not_fit_one_batch_are_split(self):
        long_name = {"setVariable": {"npc": {"key": "wes"}, "name": "n" * 400000, "flag": True}}
        large = [self.cluster.send(long_name) for _ in range(3)]
        hits = [self.cluster.send(hit(key="wes")) for _ in range(2500)]
        self.assertTrue(self.cluster.settle(LIMIT_S))
        self.assertEqual({each.answer.zone for each in large + hits}, {"west"})
        self.assertEqual(self.seen_after(hits[-1].answer, "wes").hp, OX_HP - 2500)


class LoneServer(ClusterTest):
    def test_it_is_one_zone_with_no_name_that_takes_all_commands_in_their_order(self):
        cluster = self.join(self.serve(clock="free"))
        self.assertEqual(cluster.zones, ())
        for call in lambda: cluster.zone_at(0, 0), lambda: cluster.client(""):
            with self.assertRaisesRegex(LookupError, "settle first"):
                call()
        announced, outcomes = [], []
        cluster.on_zone = lambda zone, client: announced.append((zone, client.welcome))
        for command in [place("ada", -5), spawn("b", 5), {"noise": {"source": {"key": "b"}}},
                        {"despawn": {"key": "b"}}, hit(key="b")]:
            cluster.send(command, outcomes.append)
        self.assertTrue(cluster.settle(LIMIT_S))
        self.assertEqual([(each.zone, bool(each.result.refusal)) for each in outcomes],
                         [("", False)] * 4 + [("", True)])
        self.assertEqual((announced, cluster.zones, cluster.zone_at(9, 9)),
                         ([("", None)], (v1.Zone(),), ""))

    def test_a_result_that_went_unheard_for_over_30_seconds_of_sending_is_forgotten(self):
        server = self.serve()
        proxy = Proxy(self, server)
        cluster, witness = self.join(proxy, patience=4 * LIMIT_S), self.connect(server)
        witness.subscribe({"everything": True})
        self.assertTrue(cluster.settle(LIMIT_S))
        sync(cluster.client(""))
        proxy.is_mute = True

        def spawn_unheard(key, x):
            pending = cluster.send(spawn(key, x))
            poll_until(lambda: step(witness) and witness.mirror().find(key), cluster)
            return pending

        early = spawn_unheard("early", -5)
        step(witness, 31 * witness.welcome.tick_rate)
        late = spawn_unheard("late", 5)
        proxy.allowance = lambda: setattr(proxy, "is_mute", False) or (None, None)
        cluster.client("").reconnect()
        self.assertTrue(cluster.settle(LIMIT_S))
        self.assertIsInstance(early.answer, throng.ClusterResult)
        self.assertEqual((early.answer.forgotten, early.answer.tick), (True, 0))
        self.assertIn("forgotten", early.answer.result.refusal)
        self.assertEqual((late.answer.forgotten, late.answer.result.id),
                         (False, witness.mirror().find("late").id))

    def test_a_callback_that_raises_loses_no_other_and_may_not_poll(self):
        cluster = self.join(self.serve(clock="free"))
        outcomes = []
        cluster.send(hit(key="wes"), lambda outcome: cluster.poll())
        cluster.send(hit(key="eas"), outcomes.append)
        with self.assertRaisesRegex(RuntimeError, "may not poll"):
            cluster.settle(LIMIT_S)
        self.assertTrue(cluster.settle(LIMIT_S))
        self.assertEqual([each.result.refusal for each in outcomes], [""])

    def test_commands_wait_while_the_games_own_batches_fill_a_client(self):
        cluster = self.join(self.serve(clock="free"), max_unacknowledged=1)
        cluster.on_zone = lambda zone, client: client.send([spawn("b")])
        pending = cluster.send(hit(key="b"))
        with self.assertRaises(throng.BacklogError):
            cluster.send(hit(key="b"))
        self.assertEqual(pending.wait(LIMIT_S).result.refusal, "")

    def test_its_token_is_shown_and_a_wrong_one_is_fatal(self):
        (self.folder / "tokens").write_text("game the-token-of-a-test-game\n")
        server = self.serve("--access-file", self.folder / "tokens", clock="free")
        cluster = self.join(server, token="the-token-of-a-test-game")
        self.assertEqual(cluster.send(hit(key="wes")).wait(LIMIT_S).result.refusal, "")
        with self.assertRaisesRegex(throng.RefusedError, "token is wrong"):
            self.join(server, token="the-token-of-nobody").settle(LIMIT_S)

    def test_a_faulty_command_is_not_queued_and_a_closed_cluster_takes_none(self):
        cluster = self.join(self.serve())
        for error, command in [(ValueError, {"dance": {}}), (TypeError, [hit(key="wes")]),
                               (ValueError, spawn("k" * (1 << 20)))]:
            with self.assertRaises(error):
                cluster.send(command)
        self.assertTrue(cluster.settle(LIMIT_S))
        cluster.close()
        for call in cluster.poll, lambda: cluster.send(hit(key="wes")):
            with self.assertRaisesRegex(throng.Error, "closed"):
                call()
