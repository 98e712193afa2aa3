"""Batches and events through cut connections, silent servers and crashes."""

import random

import throng
from proxy import Proxy
from rig import LIMIT_S, ServerTest, poll_until, spawn, step, sync
from throng import v1


class Ledger:
    """Spawns one ox a batch. A batch that was applied twice would be refused for its key."""

    def __init__(self, client):
        self.client = client
        self.keys, self.answers, self.events, self.losses, self.gaps = [], [], [], [], []
        client.on_event = self.events.append
        client.on_disconnect = self.losses.append
        client.on_resynchronise = lambda: self.gaps.append(client.last_event)
        client.listen()

    def send(self, count=1):
        for _ in range(count):
            self.keys.append(f"ox{len(self.keys)}")
            self.client.send([spawn(self.keys[-1], x=len(self.keys) % 30 - 15)],
                             self.answers.append)

    def check(self, test):
        poll_until(lambda: min(len(self.answers), len(self.events)) >= len(self.keys), self.client)
        numbers = list(range(1, len(self.keys) + 1))
        test.assertEqual([answer.number for answer in self.answers], numbers)
        test.assertEqual({answer.results[0].refusal for answer in self.answers}, {""})
        test.assertEqual([event.number for event in self.events], numbers)
        test.assertEqual([(event.body.key, event.body.id, event.tick) for event in self.events],
                         [(key, answer.results[0].id, answer.tick)
                          for key, answer in zip(self.keys, self.answers)])
        test.assertEqual(self.gaps, [])


class Recovery(ServerTest):
    def test_nothing_is_lost_or_repeated_when_connections_are_cut_at_any_byte(self):
        proxy = Proxy(self, self.serve(clock="free"))
        chance = random.Random(3)
        proxy.allowance = lambda: (chance.randrange(30, 700), chance.randrange(150, 1500))
        ledger = Ledger(self.connect(proxy, name="game"))
        while len(ledger.losses) < 25:
            ledger.send(4)
            poll_until(lambda: ledger.client.unacknowledged < 4, ledger.client)
        ledger.check(self)

    def test_nothing_is_lost_or_repeated_when_the_server_is_killed(self):
        server = self.serve("--data", self.folder / "data", clock="free")
        ledger = Ledger(self.connect(Proxy(self, server), name="game"))
        for _ in range(4):
            wanted = len(ledger.keys) + 10
            while len(ledger.answers) < wanted:
                ledger.send(2)
                poll_until(lambda: ledger.client.unacknowledged < 6, ledger.client)
            ledger.send(3)
            ledger.client.poll()
            server.kill()
            ledger.send(3)
            server.start()
        ledger.check(self)
        self.assertGreaterEqual(len(ledger.losses), 4)

    def test_a_batch_that_was_applied_unheard_is_acknowledged_after_a_crash(self):
        server = self.serve("--data", self.folder / "data", clock="free")
        proxy = Proxy(self, server)
        ledger = Ledger(self.connect(proxy, name="game", patience=LIMIT_S))
        sync(ledger.client)
        witness = self.connect(server)
        witness.subscribe({"everything": True})
        proxy.is_mute = True
        ledger.send()
        poll_until(lambda: witness.mirror().find("ox0"), ledger.client, witness)
        server.kill()
        server.start()
        proxy.is_mute = False
        ledger.check(self)
        self.assertTrue(ledger.answers[0].repeated)

    def test_the_events_of_a_batch_come_though_the_first_listen_was_never_answered(self):
        server = self.serve(clock="free")
        proxy = Proxy(self, server)
        ledger = Ledger(self.connect(proxy, name="game"))
        ledger.client.on_connect = lambda _: setattr(proxy, "is_mute", True)
        ledger.send()
        poll_until(lambda: proxy.is_mute, ledger.client)
        ledger.client.poll_for(0.1)
        ledger.client.on_connect = None
        ledger.client.reconnect()
        proxy.allowance = lambda: setattr(proxy, "is_mute", False) or (None, None)
        ledger.check(self)

    def test_another_history_resynchronises_and_the_mirror_is_made_anew(self):
        server = self.serve()
        ledger = Ledger(self.connect(Proxy(self, server), name="game"))
        game = ledger.client
        game.subscribe({"everything": True})
        ledger.send(3)
        step(game, 5)
        server.kill()
        server.start()
        poll_until(lambda: ledger.gaps, game)
        ledger.send()
        step(game)
        self.assertEqual(ledger.gaps, [0])
        self.assertEqual([(event.number, event.body.key) for event in ledger.events],
                         [(1, "ox0"), (2, "ox1"), (3, "ox2"), (1, "ox3")])
        self.assertEqual({e.key for e in game.mirror().entities.values()}, {"", "ox", "ox3"})

    def test_a_silent_server_is_given_up_and_a_request_to_it_is_refused(self):
        proxy = Proxy(self, self.serve())
        ledger = Ledger(self.connect(proxy, name="game", patience=0.4))
        game = ledger.client
        poll_until(lambda: game.last_event is not None, game)
        proxy.is_mute = True
        self.assertIn("connection was lost", game.request({"step": {}}).wait(LIMIT_S).refusal)
        self.assertIn("stopped answering", str(ledger.losses[-1]))
        proxy.is_mute = False
        poll_until(lambda: game.welcome, game)
        self.assertEqual(game.welcome.role, v1.ROLE_ADMIN)

    def test_an_idle_server_is_pinged_and_answers(self):
        game = self.connect(self.serve(), patience=0.4)
        bodies = []
        game.on_message = lambda message: bodies.append(message.WhichOneof("body"))
        poll_until(lambda: "ping" in bodies, game)
        self.assertEqual(bodies[0], "welcome")

    def test_a_client_with_no_name_fails_rather_than_guess_how_its_batch_went(self):
        server = self.serve()
        game = self.connect(server)
        sent = game.send([spawn("b")])
        sync(game)
        server.kill()
        with self.assertRaisesRegex(throng.Error, "no name"):
            sent.wait(LIMIT_S)

    def test_a_client_that_may_not_reconnect_fails_at_the_first_loss(self):
        server = self.serve()
        game = self.connect(server, reconnects=False)
        sync(game)
        server.kill()
        with self.assertRaises(throng.Error) as caught:
            game.poll_for(LIMIT_S)
        self.assertTrue(caught.exception.retry)
