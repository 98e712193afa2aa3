"""Where events begin, how they are confirmed, and what callbacks may do."""

from rig import ServerTest, poll_until, spawn, step
from throng import Event, v1


class Events(ServerTest):
    def listener(self, server, wish=None, **options):
        client = self.connect(server, **options)
        keys = []
        client.on_event = lambda event: keys.append(event.body.key)
        client.listen(wish)
        return client, keys

    def first_run(self, server, **options):
        game, keys = self.listener(server, name="game", **options)
        game.send([spawn("a"), spawn("b"), spawn("c")])
        step(game)
        self.assertEqual(keys, ["a", "b", "c"])
        return game

    def next_run(self, server, game):
        """The keys of the events that the name gets after `game` has closed and `d` has come."""
        game.close()
        other = self.connect(server)
        other.send([spawn("d")])
        step(other)
        game, keys = self.listener(server, name="game")
        poll_until(lambda: "d" in keys, game)
        return keys

    def test_a_new_run_goes_on_after_the_last_event_that_was_passed_on(self):
        server = self.serve()
        self.assertEqual(self.next_run(server, self.first_run(server)), ["d"])

    def test_a_new_run_goes_on_after_the_last_event_that_was_confirmed_by_hand(self):
        server = self.serve()
        game = self.first_run(server, confirms_events=False)
        game.confirm(Event(1, 1, "", v1.Event(), game.welcome.timeline))
        self.assertEqual(self.next_run(server, game), ["b", "c", "d"])

    def test_a_listener_may_begin_in_the_past(self):
        server = self.serve()
        timeline = self.first_run(server).welcome.timeline
        late, keys = self.listener(server, {"after": 1, "timeline": timeline})
        poll_until(lambda: late.last_event == 3, late)
        self.assertEqual(keys, ["b", "c"])

    def test_a_listener_may_keep_to_an_instance(self):
        game, keys = self.listener(self.serve(), {"instances": ["cave"]})
        game.send([{"instance": "cave", "createInstance": {}}])
        step(game)
        game.send([spawn("a"), spawn("b", instance="cave")])
        step(game)
        self.assertEqual(keys, ["b"])

    def test_a_callback_that_raises_listens_or_reconnects_loses_no_event(self):
        game = self.connect(self.serve(clock="free"), name="game")
        keys = []
        deeds = {"a": lambda: 1 / 0, "b": game.listen, "c": game.reconnect, "d": game.poll}
        game.on_event = lambda event: (keys.append(event.body.key),
                                       deeds.get(event.body.key, list)())
        game.listen()
        game.send([spawn(key) for key in "abcde"])
        for mistake in ZeroDivisionError, RuntimeError:
            with self.assertRaises(mistake):
                poll_until(lambda: False, game)
        poll_until(lambda: "e" in keys, game)
        self.assertEqual(keys, list("abcde"))
