"""Batches, queries and controls on a sound connection, and what is refused before it is sent."""

import select

import throng
from rig import LIMIT_S, ServerTest, place, spawn, step, sync
from throng import v1


class Requests(ServerTest):
    def test_batches_and_steps_keep_their_order_though_queued_before_connecting(self):
        game = self.connect(self.serve())
        acknowledgements, replies = [], []
        for ticks in 2, 3, 1:
            game.send([place("ada", ticks)], acknowledgements.append)
            game.request({"step": {"ticks": ticks}}, replies.append)
        self.assertTrue(game.settle(LIMIT_S))
        self.assertEqual([answer.tick for answer in acknowledgements], [1, 3, 6])
        self.assertEqual({reply.id: reply.tick for reply in replies}, {1: 2, 2: 5, 3: 6})

    def test_commands_are_messages_or_json_and_each_has_a_result(self):
        game = self.connect(self.serve(clock="free"))
        message = v1.Command(spawn=v1.Spawn(key="a", archetype="ox", position=v1.Vec3()))
        sent = game.send([message, spawn("a"), {"despawn": {"key": "a"}}])
        message.Clear()
        made, refused, removed = sent.wait(LIMIT_S).results
        self.assertEqual((made.refusal, removed.refusal, removed.id), ("", "", made.id))
        self.assertNotEqual(refused.refusal, "")
        self.assertEqual(len(game.send([]).wait(LIMIT_S).results), 0)

    def test_queries_are_answered(self):
        game = self.connect(self.serve())
        ends = {"from": {"x": -3, "y": 1}, "to": {"y": 1, "z": 4}}
        path = game.request({"path": ends}).wait(LIMIT_S).path
        self.assertEqual(path.status, v1.PATH_STATUS_COMPLETE)
        self.assertAlmostEqual(path.length, 5, delta=0.01)
        nearest = game.request(v1.Request(nearest={"point": {"x": 2, "y": 1}})).wait(LIMIT_S)
        self.assertAlmostEqual(nearest.nearest.point.x, 2, delta=0.01)
        self.assertTrue(game.request({"sight": ends}).wait(LIMIT_S).sight.clear)
        game.send([{"setDoor": {"key": "gate", "position": {"x": -1.5, "z": 2}, "radius": 1}}])
        step(game, 30)
        self.assertFalse(game.request({"sight": ends}).wait(LIMIT_S).sight.clear)
        self.assertIn("cave", game.request({"instance": "cave", "sight": ends}).wait().refusal)

    def test_a_wait_that_times_out_may_be_taken_up_again(self):
        game = self.connect(self.serve())
        sent = game.send([spawn("a")])
        with self.assertRaises(TimeoutError):
            sent.wait(0.05)
        self.assertFalse(game.settle(0))
        game.request({"step": {}})
        self.assertEqual(sent.wait(LIMIT_S).tick, 1)

    def test_unacknowledged_batches_are_bounded(self):
        game = self.connect(self.serve(), max_unacknowledged=2)
        game.send([])
        game.send([])
        with self.assertRaises(throng.BacklogError):
            game.send([])
        step(game)
        self.assertEqual(game.unacknowledged, 0)
        third = game.send([])
        step(game)
        self.assertEqual(third.answer.number, 3)

    def test_a_batch_of_the_most_commands_is_applied(self):
        game = self.connect(self.serve(clock="free"))
        command = v1.Command(set_actor={"key": "a" * 40, "position": {"x": 1}})
        results = game.send([command] * 16384).wait(LIMIT_S).results
        self.assertEqual((len(results), {result.refusal for result in results}), (16384, {""}))

    def test_a_games_own_select_can_drive_the_client(self):
        game = self.connect(self.serve())
        self.assertEqual(game.fileno(), -1)
        reply = game.request({"step": {}})
        game.poll()
        while reply.answer is None:
            writers = [game] if game.wants_to_write else []
            self.assertTrue(any(select.select([game], writers, [], LIMIT_S)))
            game.poll()
        self.assertEqual(reply.answer.tick, 1)

    def test_mistakes_are_refused_at_once_and_harm_nothing(self):
        game = self.connect(self.serve())
        for mistake, words, commands in [
                (ValueError, "spwan", [{"spwan": {}}]),
                (ValueError, "Command", [{"spawn": 3}]),
                (ValueError, "write position as", [{"spawn": {"position": [1, 0, 2]}}]),
                (ValueError, "write source as", [{"damage": {"source": "hero"}}]),
                (ValueError, "split it", [v1.Command()] * 16385),
                (ValueError, "split it", [spawn("a" * 2**20)]),
                (TypeError, "v1.Command", [v1.Spawn()]),
                (TypeError, "list", spawn("a"))]:
            with self.subTest(words), self.assertRaisesRegex(mistake, words):
                game.send(commands)
        self.assertEqual((game.unacknowledged, step(game)), (0, 1))
        for address in "localhost", ":7420", "localhost:http", "localhost:70000":
            with self.subTest(address), self.assertRaisesRegex(ValueError, "HOST:PORT"):
                throng.Client(address)

    def test_a_closed_client_is_of_no_more_use(self):
        with throng.Client(self.serve().address) as game:
            sync(game)
        self.assertIsNone(game.welcome)
        for use in game.poll, lambda: game.send([]):
            with self.assertRaisesRegex(throng.Error, "closed"):
                use()
