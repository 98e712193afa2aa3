"""Who is let in, and which servers are trusted: names, tokens, roles and TLS."""

import socket
import subprocess
import types

import throng
from rig import LIMIT_S, ServerTest, poll_until, spawn, step, sync
from throng import v1

GAME_TOKEN = "the-token-of-a-test-game"


class Access(ServerTest):
    def serve_with_tokens(self):
        tokens = self.folder / "tokens"
        tokens.write_text(f"game {GAME_TOKEN}\n")
        return self.serve("--access-file", tokens)

    def assert_refused(self, client, code):
        for _ in range(2):
            with self.assertRaises(throng.RefusedError) as caught:
                client.poll_for(LIMIT_S)
            self.assertEqual((caught.exception.code, caught.exception.retry), (code, False))

    def test_a_newer_client_of_a_name_shuts_out_the_older_and_numbers_on(self):
        server = self.serve(clock="free")
        older, newer = self.connect(server, name="game"), self.connect(server, name="game")
        older.send([]).wait(LIMIT_S)
        self.assertEqual(newer.send([]).wait(LIMIT_S).number, 2)
        self.assert_refused(older, v1.REFUSAL_CODE_REPLACED)

    def test_one_that_was_away_cannot_take_its_name_back(self):
        server = self.serve()
        older, newer = self.connect(server, name="game"), self.connect(server, name="game")
        sync(older)
        older.reconnect()
        sync(newer)
        self.assert_refused(older, v1.REFUSAL_CODE_REPLACED)
        self.assertEqual(step(newer), 1)

    def test_a_wrong_token_is_fatal(self):
        client = self.connect(self.serve_with_tokens(), token="the-token-of-nobody")
        with self.assertRaises(throng.RefusedError):
            client.request({"step": {}}).wait(LIMIT_S)
        self.assert_refused(client, v1.REFUSAL_CODE_UNAUTHORISED)

    def test_a_token_grants_its_role_or_a_lower_and_never_shows(self):
        server = self.serve_with_tokens()
        game = self.connect(server, token=GAME_TOKEN)
        self.assertNotEqual(game.request({"inspect": {}}).wait(LIMIT_S).refusal, "")
        self.assertEqual(game.welcome.role, v1.ROLE_GAME)
        self.assertNotIn(GAME_TOKEN, repr([game, vars(game), vars(game.send([]))]))
        observer = self.connect(server, token=GAME_TOKEN, role=v1.ROLE_OBSERVER)
        observer.send([])
        self.assert_refused(observer, v1.REFUSAL_CODE_UNAUTHORISED)

    def test_a_full_server_is_tried_again(self):
        server = self.serve("--max-clients", "1")
        first, second, losses = self.connect(server), self.connect(server), []
        second.on_disconnect = losses.append
        sync(first)
        poll_until(lambda: losses, second)
        first.close()
        self.assertEqual((losses[0].code, step(second)), (v1.REFUSAL_CODE_SERVER_FULL, 1))

    def test_what_is_not_a_throng_server_is_fatal(self):
        for greeting in b"\xff" * 5, b"\xff\xff\xff\xff\x0f", b"\x02\xff\xff", b"\x02\x5a\x00":
            with self.subTest(greeting), socket.create_server(("127.0.0.1", 0)) as listener:
                address = f"127.0.0.1:{listener.getsockname()[1]}"
                client = self.connect(types.SimpleNamespace(address=address))
                client.poll()
                with listener.accept()[0] as peer:
                    peer.sendall(greeting)
                    with self.assertRaisesRegex(throng.Error, "does not speak"):
                        client.poll_for(LIMIT_S)


class Tls(ServerTest):
    def certificate(self, name, host="IP:127.0.0.1"):
        certificate, key = self.folder / f"{name}.pem", self.folder / f"{name}.key"
        subprocess.run(
            ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
             "-nodes", "-days", "2", "-subj", f"/CN={name}", "-addext", f"subjectAltName={host}",
             "-keyout", key, "-out", certificate], check=True, capture_output=True)
        return certificate

    def serve_with(self, certificate):
        return self.serve("--tls-cert", certificate, "--tls-key", certificate.with_suffix(".key"))

    def test_a_trusted_server_is_played_on_and_connected_to_again(self):
        certificate = self.certificate("own")
        game = self.connect(self.serve_with(certificate), name="game", ca_file=certificate)
        game.subscribe({"everything": True})
        sent = game.send([spawn(f"{number:060}", x=number % 30 - 15) for number in range(600)])
        step(game)
        self.assertEqual((len(sent.answer.results), len(game.mirror().entities)), (600, 621))
        game.reconnect()
        self.assertEqual(step(game), 2)

    def test_an_untrusted_certificate_is_fatal(self):
        server = self.serve_with(self.certificate("own"))
        for options in {"tls": True}, {"ca_file": self.certificate("other")}:
            with self.subTest(options), self.assertRaisesRegex(throng.Error, "is not trusted"):
                self.connect(server, **options).poll_for(LIMIT_S)

    def test_a_certificate_for_another_host_is_fatal(self):
        certificate = self.certificate("own", host="DNS:other.test")
        with self.assertRaisesRegex(throng.Error, "is not trusted.*mismatch"):
            self.connect(self.serve_with(certificate), ca_file=certificate).poll_for(LIMIT_S)

    def test_a_file_that_holds_no_certificates_is_refused_at_once(self):
        for name in "world.yaml", "absent.pem":
            with self.subTest(name), self.assertRaisesRegex(ValueError, "PEM"):
                throng.Client(ca_file=self.folder / name)
