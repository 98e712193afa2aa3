"""Opens what each release stored, and says again what its client said."""

import json
import re
import unittest

from google.protobuf import text_format

from exchange import as_dicts, converse, frames, message_types
from releases import RELEASES, SERVE, staged
from stage import Stage, find_python_library
from surface import paths_in, surface


def setUpModule():
    assert RELEASES
    find_python_library()


def for_each_release(test):
    def run(self):
        for release in RELEASES:
            with self.subTest(release.name), staged(release) as stage:
                test(self, stage)
    return run


def printed(stage, command):
    return [json.loads(line) for line in stage.run(f"{command} 2>/dev/null").splitlines()]


def recorded(stage, side):
    with (stage.folder / f"{side}.frames").open("rb") as stream:
        return list(frames(stream))


def of_kind(kind, messages):
    return [message[kind] for message in messages if kind in message]


class Releases(unittest.TestCase):
    def assert_has_all(self, new, old):
        """A later release may add fields to a line."""
        self.assertEqual(len(new), len(old))
        for line, former in zip(new, old):
            self.assertEqual({name: line.get(name) for name in former}, former)

    def test_the_present_format_of_logs_has_a_sample(self):
        with Stage() as stage:
            present = int(re.search(r"log format (\d+)", stage.run("throng --version"))[1])
        self.assertIn(present, [int.from_bytes((release / "run.log").read_bytes()[8:12], "little")
                                for release in RELEASES])

    @for_each_release
    def test_its_log_opens_whole(self, stage):
        info, = printed(stage, "throng replay info run.log --json")
        self.assertEqual([info["last_tick"], info["commands"], info["reloads"]], [60, 5, 1])
        self.assert_has_all(printed(stage, "throng replay export run.log --events -"),
                            printed(stage, "cat events.jsonl"))
        for entity in printed(stage, "cat last.jsonl"):
            place = f"--id {entity['id']} --instance '{entity.get('instance', '')}'"
            self.assert_has_all(printed(stage, f"throng replay inspect run.log {place} --json"),
                                [entity])
        why = printed(stage, "throng replay why run.log --key rex --json")[0]
        self.assertTrue(why["decisions"])

        stage.run("throng run world/world.yaml --ticks 1 --record now.log")
        now, = printed(stage, "throng replay info now.log --json")
        is_alike = all(info[name] == now[name]
                       for name in ("rules_version", "arithmetic_fingerprint"))
        status = 0 if is_alike else 4
        stage.run(f"code=0; throng replay verify run.log || code=$?; ((code == {status}))")

    @for_each_release
    def test_its_world_runs_on_its_navmesh(self, stage):
        self.assertIn("2 passed", stage.run("throng test world"))
        path, = printed(stage, "throng path world/level.nav --from 0,0,0 --to 3,0,4 --json")
        self.assertAlmostEqual(path["length"], 5, 2)

    @for_each_release
    def test_its_data_folder_resumes_and_remembers_its_game(self, stage):
        stage.serve("throng serve --clock stepped --data data")
        ClientMessage = message_types(stage.folder)[0]
        said = [text_format.Parse(text, ClientMessage()).SerializeToString() for text in (
            "hello {protocol_version: 1 name: 'realm'}", "listen {}", "request {step {}}",
            "request {inspect {entity {key: 'rex'}}}", "request {instance: 'den' inspect {}}")]
        came = as_dicts(stage.folder, converse(stage.folder, stage.address, said))
        welcome, = of_kind("welcome", came)
        self.assertEqual([welcome["tick"], welcome["lastBatch"]], ["42", "2"])
        self.assertEqual(of_kind("listening", came), [{"after": "2"}])
        step, wolf, den = of_kind("reply", came)
        self.assertEqual([step["tick"], wolf["inspection"]["portrait"]["hp"]], ["43", 75])
        self.assertNotIn("refusal", den)

    @for_each_release
    def test_its_client_is_answered_as_it_was(self, stage):
        stage.run("rm -r data")
        stage.serve(SERVE)
        old = as_dicts(stage.folder, recorded(stage, "server"))
        heard = converse(stage.folder, stage.address, recorded(stage, "client"))
        new = as_dicts(stage.folder, heard)
        self.assertEqual(paths_in(old) - paths_in(new), set())

        def results(messages):
            return [(each["number"], each["tick"], result.get("id"), "refusal" in result)
                    for each in of_kind("acknowledgement", messages) for result in each["results"]]

        def events(messages):
            return {(event["kind"], event.get("key"), event.get("name"))
                    for each in of_kind("events", messages) for event in each.get("events", [])}

        self.assertEqual(results(new), results(old))
        self.assertEqual(events(old) - events(new), set())
        self.assertEqual([(reply["id"], reply["tick"]) for reply in of_kind("reply", new)],
                         [(reply["id"], reply["tick"]) for reply in of_kind("reply", old)])

    # The libraries' own tests hold them to today's server, so the bits cannot have changed.
    @for_each_release
    def test_its_packed_snapshots_mean_what_they_did(self, stage):
        import throng
        mirror, poses = throng.Mirror(), {}
        for message in map(throng.v1.ServerMessage.FromString, recorded(stage, "server")):
            if message.HasField("instance"):
                mirror.describe(message.instance, 20)
            elif message.HasField("snapshot"):
                mirror.apply(message.snapshot)
                poses.setdefault(mirror.tick, []).append(
                    {id: entity.position for id, entity in mirror.entities.items()})
        packed, plain = poses[41]
        self.assertEqual(packed.keys(), plain.keys())
        for id in plain:
            for ours, exact in zip(packed[id], plain[id]):
                self.assertAlmostEqual(ours, exact, delta=0.011)

    @for_each_release
    def test_each_name_that_it_offered_is_still_there(self, stage):
        stage.serve("throng serve world/world.yaml")
        offered = set((stage.folder / "surface.txt").read_text().splitlines())
        self.assertEqual(offered - surface(stage), set())
