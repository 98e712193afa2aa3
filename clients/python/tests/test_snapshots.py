"""Mirrors that a real server feeds: the encodings against each other, and subscriptions."""

import dataclasses
import math
import re

from rig import LIMIT_S, REPOSITORY, ServerTest, place, poll_until, spawn, step, sync
from throng import Vector, v1

# With no hysteresis, who is in view depends on the tick alone, and not on what a budget put off.
VIEW = {"around": [{"entity": {"key": "ada"}, "radius": 9}], "hysteresis": 0}
FLOAT_SLACK = 1e-4


def play(game, rounds):
    """Walks `ada` round the yard among oxen that come, are thrown and go. Yields each tick."""
    for turn in range(rounds):
        commands = [place("ada", 9 * math.cos(turn / 15), 9 * math.sin(turn / 15))]
        ox = f"ox{turn // 30}"
        if turn % 30 == 0:
            commands.append(spawn(ox, x=2))
        elif turn % 30 == 5:
            commands.append({"push": {"target": {"key": ox}, "impulse": {"x": -200, "y": 400}}})
        elif turn % 30 == 25:
            commands.append({"despawn": {"key": ox}})
        sent = game.send(commands)
        yield step(game)
        assert not any(result.refusal for result in sent.answer.results), sent.answer
        for _ in range(3):
            yield step(game)


def without_motion(entity):
    return dataclasses.replace(
        entity, position=Vector(), velocity=Vector(y=entity.velocity.y), yaw=0, segment=None)


class Encodings(ServerTest):
    def compare(self, check, **settings):
        """Checks each entity at each tick that is whole, and gives all the snapshots."""
        server = self.serve()
        game, other = self.connect(server), self.connect(server)
        snapshots, truths = [], {}

        def remember(snapshot, mirror):
            truths[mirror.tick] = {id: dataclasses.replace(e) for id, e in mirror.entities.items()}

        def take(snapshot, mirror):
            snapshots.append(snapshot)
            if snapshot.deferred == 0:
                truth = truths[mirror.tick]
                self.assertEqual(set(mirror.entities), set(truth))
                for id, entity in mirror.entities.items():
                    self.assertEqual(without_motion(entity), without_motion(truth[id]))
                    check(entity, truth[id])

        game.on_snapshot, other.on_snapshot = remember, take
        for client, subscription in (game, VIEW), (other, {**VIEW, **settings}):
            client.subscribe(subscription)
            poll_until(lambda: client.mirror().info.archetypes, client)
            sync(client)
        for _ in play(game, 120):
            sync(other)
        whole = [snapshot for snapshot in snapshots if snapshot.deferred == 0]
        self.assertGreater(len(whole), 20)
        self.assertGreater(sum(len(snapshot.left) for snapshot in snapshots), 10)
        self.assertGreater(sum(len(snapshot.entered) for snapshot in snapshots), 10)
        self.assertTrue(any(e.position.y > 0.5 for each in truths.values() for e in each.values()))
        return snapshots

    def within_steps_of(self, precision):
        def check(entity, truth):
            for got, wanted in zip(entity.position, truth.position):
                self.assertAlmostEqual(got, wanted, delta=precision / 2 + FLOAT_SLACK)
            for got, wanted in zip(entity.velocity, truth.velocity):
                self.assertAlmostEqual(got, wanted, delta=5 * precision + FLOAT_SLACK)
            self.assertLessEqual(abs(math.remainder(entity.yaw - truth.yaw, 360)), 0.501)
        return check

    def near_its_segment(self, entity, truth):
        self.assertLessEqual(math.dist(entity.position, truth.position), 0.5 + FLOAT_SLACK)
        self.assertLessEqual(abs(math.remainder(entity.yaw - truth.yaw, 360)), 15.001)

    def test_a_packed_mirror_is_within_half_a_step_of_a_plain_one(self):
        self.compare(self.within_steps_of(0.01), encoding="ENCODING_PACKED")

    def test_so_is_a_coarse_one_at_a_lower_rate(self):
        self.compare(self.within_steps_of(0.25), encoding="ENCODING_PACKED", precision=0.25,
                     everyTicks=7)

    def test_so_is_one_under_a_budget_whenever_nothing_is_deferred(self):
        snapshots = self.compare(self.within_steps_of(0.01), encoding="ENCODING_PACKED",
                                 bytesPerSecond=4000)
        self.assertTrue(any(snapshot.deferred for snapshot in snapshots))

    def test_a_mirror_of_segments_is_within_its_precision_of_a_plain_one(self):
        self.compare(self.near_its_segment, encoding="ENCODING_SEGMENTS")

    def test_so_is_one_of_segments_under_a_budget(self):
        snapshots = self.compare(self.near_its_segment, encoding="ENCODING_SEGMENTS",
                                 bytesPerSecond=4000)
        self.assertTrue(any(snapshot.deferred for snapshot in snapshots))

    def test_the_snippet_in_the_docs_keeps_the_same_entities(self):
        page = (REPOSITORY / "docs" / "snapshots.md").read_text()
        snippet = re.search(r"^## Plain$.*?^```python$(.*?)^```$", page, re.S | re.M)[1]
        program, entities = compile(snippet, "snapshots.md", "exec"), {}
        game = self.connect(self.serve())
        game.on_snapshot = lambda snapshot, _: exec(
            program, {"snapshot": snapshot, "entities": entities})
        game.subscribe(VIEW)
        mirror, seen = game.mirror(), set()
        for _ in play(game, 40):
            self.assertEqual(set(entities), set(mirror.entities))
            seen |= set(entities)
            for id, fields in entities.items():
                entity, message = mirror.find(id), v1.Entity(**fields)
                point, velocity = message.position, message.velocity
                self.assertEqual(entity.position, (point.x, point.y, point.z))
                self.assertEqual(entity.velocity, (velocity.x, message.climb, velocity.z))
                for name in "kind key yaw radius hp max_hp target look_at gait flags".split():
                    self.assertEqual(getattr(entity, name), getattr(message, name))
                archetypes = dict(enumerate(mirror.info.archetypes))
                self.assertEqual(entity.archetype, archetypes.get(message.archetype, ""))
        self.assertGreater(len(seen), len(entities))


class Subscriptions(ServerTest):
    def test_each_instance_has_a_mirror_and_both_are_restored_on_a_new_connection(self):
        game = self.connect(self.serve(), name="game")
        game.subscribe({"everything": True})
        game.subscribe(v1.Subscribe(instance="cave", everything=True, encoding=v1.ENCODING_PACKED))
        game.send([{"instance": "cave", "createInstance": {}}])
        step(game)
        game.reconnect()
        game.send([place("ada", 1), spawn("troll", instance="cave")])
        tick = step(game)
        main, cave = game.mirror(), game.mirror("cave")
        self.assertEqual((main.tick, len(main.entities), len(cave.entities)), (tick, 22, 22))
        self.assertEqual((main.find("ada").faction, main.find("troll")), ("players", None))
        self.assertEqual((cave.find("troll").archetype, cave.find("ada")), ("ox", None))

        game.send([{"instance": "cave", "destroyInstance": {}}])
        step(game)
        self.assertEqual((cave.info.missing, len(cave.entities)), (True, 0))

    def test_an_ended_subscription_stays_empty_and_can_begin_again(self):
        game = self.connect(self.serve())
        sync(game)
        for ending in {}, {"stats": True}:
            game.subscribe({"everything": True})
            game.poll()
            game.subscribe(ending)
            step(game)
            self.assertEqual(len(game.mirror().entities), 0)
            game.subscribe({"everything": True})
            step(game)
            self.assertEqual(len(game.mirror().entities), 21)
            game.subscribe(ending)
            game.subscribe({"everything": True})
            tick = step(game)
            self.assertEqual((game.mirror().tick, len(game.mirror().entities)), (tick, 21))

    def test_a_change_of_encoding_keeps_the_mirror_right(self):
        game = self.connect(self.serve())
        for x, encoding in enumerate(["PACKED", "SEGMENTS", "PLAIN", "PACKED"]):
            game.subscribe({"everything": True, "encoding": f"ENCODING_{encoding}"})
            game.send([place("ada", 3 * x)])
            step(game)
            self.assertAlmostEqual(game.mirror().find("ada").position.x, 3 * x, delta=0.005)

    def test_stats_and_layers_come_as_messages(self):
        game = self.connect(self.serve(clock="free"))
        last = {}
        game.on_message = lambda message: last.update({message.WhichOneof("body"): message})
        game.send([{"stamp": {"layer": "scent", "position": {}, "strength": 5}}]).wait(LIMIT_S)
        game.subscribe({"stats": True, "layers": ["scent"]})
        poll_until(lambda: "stats" in last and "layer" in last and last["layer"].layer.value, game)
        self.assertEqual((last["stats"].stats.npcs, last["layer"].layer.name), (21, "scent"))
