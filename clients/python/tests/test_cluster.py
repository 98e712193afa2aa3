"""A cluster sends each command to the zone that it is for."""

import throng
from cluster_rig import OX_HP, ClusterTest, hit
from rig import LIMIT_S, place, poll_until, spawn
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
        return {zone: entity for zone, client in self.cluster.clients.items()
                if (entity := client.mirror().find(key))}

    def await_only_in(self, zone, key):
        poll_until(lambda: list(self.copies_of(key)) == [zone], self.cluster)
        return self.copies_of(key)[zone]

    def seen_after(self, outcome, key):
        mirror = self.cluster.clients[outcome.zone].mirror()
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
        self.assertTrue(missing.is_unknown)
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
        self.assertEqual({step.wait(LIMIT_S).result.id for step in steps}, {first.result.id})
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
        west = self.cluster.clients["west"]
        # For some seconds of its own clock, a zone remembers where those who left have gone.
        west.request({"speed": {"factor": 20}})
        poll_until(lambda: west.send([hit(id=id)]).wait(LIMIT_S).results[0].is_unknown)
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

    def test_a_command_for_the_world_goes_to_all_zones_or_to_the_one_that_it_names(self):
        def alarms():
            replies = {zone: client.request({"inspect": {}}).wait(LIMIT_S)
                       for zone, client in self.cluster.clients.items()}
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
        self.assertEqual((cluster.zones, dict(cluster.clients)), ((), {}))
        with self.assertRaises(LookupError):
            cluster.zone_at(0, 0)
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
        server = self.serve("--tokens-file", self.folder / "tokens", clock="free")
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
