// The program as its operator meets it: tokens, TLS, logs, controls, bots and recovery.

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <throng/client.hpp>

#include "../../clients/cpp/src/connection.hpp"
#include "content/files.hpp"
#include "e2e/program.hpp"
#include "net/loopback.hpp"
#include "replay/recorder.hpp"
#include "replay/records.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"
#include "support/whole_logs.hpp"

namespace throng::test {
namespace {

struct Site {
  ScratchFolder folder;
  std::string world = write_small_world(folder);
  std::string data = folder.path("data");

  Arguments serve(const Arguments& flags = {}) const {
    Arguments arguments{"serve", world, "--data", data, "--listen", "127.0.0.1:0"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return arguments;
  }

  /// Leaves a log as a crash would: 25 ticks, with a keyframe at the 20th.
  void crash(const std::function<void(replay::Header&)>& alter,
             const replay::TickInputs& unfinished = {}) const {
    sim::Simulation simulation(sim::load_world(world, {.threads = 1}).content, {});
    replay::Header header = replay::make_header(simulation, 100, 5);
    alter(header);
    {
      replay::DataFolder logs(data);
      replay::Recorder recorder(logs, header, simulation, {}, {.keyframe_every = 20});
      for (int tick = 0; tick < 25; ++tick) {
        recorder.step(simulation, {});
      }
    }
    if (const std::string log = data + "/000001.log"; !unfinished.is_empty()) {
      content::write_file(log, content::read_file(log) +
                                   encode_record(replay::RecordKind::inputs, Tick{26},
                                                 encode_inputs(unfinished), replay::Codec::none));
    }
  }
};

}  // namespace

TEST_CASE("tokens and TLS guard both ports, and no token reaches a log") {
  const Site site;
  const std::string certificate = site.folder.path("cert.pem");
  const std::string key = site.folder.path("key.pem");
  const std::string make =
      "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=throng "
      "-addext subjectAltName=IP:127.0.0.1 -days 2 -out '" +
      certificate + "' -keyout '" + key + "' 2>/dev/null";
  REQUIRE(std::system(make.c_str()) == 0);
  CHECK_THAT(run_throng(site.serve({"--tls-cert", certificate, "--tls-key", certificate})).err,
             contains("as the key"));

  Program server(site.serve({"--tls-cert", certificate, "--tls-key", key, "--access-file",
                             site.folder.write("tokens", "game s3cret-g")}),
                 {{"THRONG_ADMIN_TOKEN=s3cret-a"}});
  const std::string address = server.address();
  const auto ctl = [&](const std::string& token, const std::string& word, const Arguments& flags) {
    Arguments arguments{"ctl", "--connect", address, word};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return run_throng(arguments, {{"THRONG_TOKEN=" + token}});
  };
  const Arguments trust{"--tls-ca", certificate};
  CHECK(ctl("s3cret-g", R"({"despawn": {"key": "ox"}})", trust).code == 0);
  CHECK(ctl("s3cret-a", "checkpoint", trust).code == 0);
  CHECK_THAT(ctl("s3cret-g", "reload", trust).err, contains("only an admin"));
  CHECK(ctl("s3cret-x", "reload", trust).code == 2);
  CHECK_THAT(ctl("s3cret-a", "reload", {"--tls"}).err, contains("is not trusted"));
  CHECK_THAT(ctl("s3cret-a", "reload", {}).err, contains("this port wants TLS"));

  const std::string http = server.wait_for("http on ");
  CHECK_THAT(
      http_get(static_cast<std::uint16_t>(std::stoi(http.substr(http.rfind(':') + 1))), "/healthz"),
      contains("400") && contains("wants TLS"));
  const std::string probe =
      "printf 'GET /readyz HTTP/1.0\\r\\n\\r\\n' | openssl s_client -quiet -verify_return_error "
      "-CAfile '" +
      certificate + "' -connect " + http + " 2>/dev/null | grep -q '200 OK'";
  CHECK(std::system(probe.c_str()) == 0);

  CHECK_THAT(server.stop(SIGTERM).err, contains("the token is wrong") && !contains("s3cret"));
  const replay::RecordReader log(site.data + "/000001.log");
  for (auto record = log.read(log.first_offset); record; record = log.read(record->end)) {
    REQUIRE(log.payload_of(*record).find("s3cret") == std::string::npos);
  }
}

TEST_CASE("with JSON logs every line on stderr is JSON, the last error too") {
  const Site site;
  Program server(site.serve({"--log-format", "json"}), {{"THRONG_CACHE="}});
  server.address();
  const std::vector<Json> refused =
      json_lines(run_throng(site.serve({"--log-format", "json"})).err);
  CHECK(refused.at(0).text("level") == "error");
  const std::vector<Json> lines = json_lines(server.stop(SIGTERM).err);
  CHECK(lines.front().names() == "time level message");
  CHECK_THAT(lines.back().text("message"), contains("stopped at tick"));
}

TEST_CASE("ctl steps a world, asks about it and makes a checkpoint that outlives a kill") {
  const Site site;
  Program server(site.serve({"--clock", "stepped", "--sync"}));
  const Outcome outcome =
      run_throng({"ctl", "--connect", server.address(), "--json",
                  R"({"instance": "cave", "createInstance": {}})", "step", "30",
                  R"({"instance": "cave", "inspect": {"entity": {"key": "ox"}}})",
                  R"({"path": {"from": {"x": -3}, "to": {"x": 4}}})", "checkpoint"});
  const std::vector<Json> lines = json_lines(outcome.out);
  REQUIRE(lines.size() == 5);
  CHECK(lines[0].count("tick") == 1);
  CHECK(lines[1].text("clock") == "stepped");
  CHECK(lines[2].text("fields/archetype") == "ox");
  CHECK(lines[3].number("length") == Approx(7).margin(0.01));
  CHECK(lines[4].count("tick") == 30);
  CHECK(
      run_for_json({"watch", "--connect", server.address(), "--instance", "cave", "--updates", "1"})
          .count("seen") == 21);
  server.stop(SIGKILL);
  CHECK(run_for_json({"replay", "info", site.data}).flag("ends_with_keyframe"));
  CHECK(run_for_json({"replay", "verify", site.data}).count("last_tick") == 30);
}

TEST_CASE("bots move and fight, report on it, and leave no actor behind") {
  const Site site;
  Program server(site.serve());
  const Json report = run_for_json({"bots", "--connect", server.address(), "--count", "12",
                                    "--spectators", "3", "--seconds", "2"});
  CHECK(report.count("bots") == 12);
  CHECK(report.count("blows") > 0);
  CHECK(report.number("entities_seen") > 12);
  CHECK(report.number("snapshot_ms/p99") >= report.number("acknowledgement_ms/p50"));
  CHECK(report.number("bytes_received_per_s") > report.number("bytes_sent_per_s"));
  CHECK(run_for_json({"watch", "--connect", server.address(), "--updates", "1"}).count("actors") ==
        0);
  CHECK_THAT(run_throng({"bots", "--connect", server.address(), "--faction", "elves"}).err,
             contains("elves"));
}

TEST_CASE("after a restart the actors of a game that does not come back leave") {
  const Site site;
  Program first(site.serve());
  run_for_json({"ctl", "--connect", first.address(), "--name", "realm",
                R"({"setActor": {"key": "p1", "position": {}}})"});
  first.stop(SIGKILL);
  Program second(site.serve({"--grace", "0.05"}));
  CHECK_THAT(second.wait_for("the grace of realm"), contains("its 1 actors leave"));
}

TEST_CASE("a game is told that its batch was set aside, and the world goes on without it") {
  const Site site;
  site.crash([](replay::Header&) {}, {{despawn("ox")}, {{"realm", 1, 1}}, {}, 1});
  Program server(site.serve());
  client::Connection game({server.address()});
  v1::ClientMessage hello;
  hello.mutable_hello()->set_protocol_version(1);
  hello.mutable_hello()->set_name("realm");
  hello.mutable_hello()->set_acknowledged(0);
  game.send(hello);
  v1::ServerMessage message;
  while (!message.has_acknowledgement()) {
    if (!game.receive(message)) {
      game.wait(std::chrono::seconds(1));
    }
  }
  CHECK(message.acknowledgement().set_aside());
  CHECK(message.acknowledgement().tick() == 26);
  CHECK(run_for_json({"watch", "--connect", server.address(), "--updates", "1"}).count("npcs") ==
        21);
  CHECK_THAT(server.stop(SIGTERM).err, contains("tick 26 has crashed twice"));
  CHECK(run_for_json(
            {"run", site.world, "--ticks", "26", "--inputs", site.data + "/set-aside-26.jsonl"})
            .count("npcs") == 20);
  CHECK(run_for_json({"replay", "verify", site.data}).flag("ok"));
}

TEST_CASE(
    "after a crash under other rules the server offers its last keyframe, and goes on from it") {
  const Site site;
  site.crash([](replay::Header& header) { ++header.rules_version; });
  const Outcome refused = run_throng(site.serve());
  CHECK(refused.code == 4);
  CHECK_THAT(refused.err,
             contains("--resume-from-keyframe to go on from tick 20, which gives up the 5 ticks"));
  Program server(site.serve({"--resume-from-keyframe"}));
  CHECK_THAT(server.wait_for("resumed "), contains("at tick 20"));
  server.address();
  CHECK(server.stop(SIGTERM).code == 0);
  CHECK(run_for_json({"replay", "info", site.data}).count("files/0/last_tick") == 20);
  CHECK(run_for_json({"replay", "verify", site.data + "/000002.log"}).flag("ok"));
}

TEST_CASE("after two starts that died, the ticks since the last keyframe can be given up") {
  const Site site;
  site.crash([](replay::Header&) {});
  const int deaths = GENERATE(1, 2);
  for (int death = 0; death < deaths; ++death) {
    replay::DataFolder(site.data).begin_start();
  }
  Program server(site.serve({"--resume-from-keyframe"}));
  CHECK_THAT(server.wait_for("resumed "), contains(deaths == 2 ? "at tick 20" : "at tick 25"));
  server.address();
  server.stop(SIGKILL);
  CHECK(replay::DataFolder(site.data).begin_start() == 0);
}

TEST_CASE("a world that lacks what an instance is made from is refused at the start") {
  const Site site;
  site.folder.write("cave.yaml", "{map: yard.obj, tick_rate: 100, activity: {}}");
  site.folder.write("world.yaml", content::read_file(site.world) + "instances: {cave: cave.yaml}");
  Program server(site.serve());
  run_for_json({"ctl", "--connect", server.address(),
                R"({"instance": "a", "createInstance": {"world": "cave"}})"});
  server.stop(SIGTERM);
  write_small_world(site.folder);
  const Outcome refused = run_throng(site.serve());
  CHECK(refused.code == 2);
  CHECK_THAT(refused.err, contains("the instance 'a' is made from it"));
  CHECK(open_logs(site.data).size() == 1);
}

TEST_CASE("a game resumes across a stop, and is told when the server has lost what it had heard") {
  const Site site;
  // One run of a game: it spawns, steps, and returns what it has heard since `wish`.
  v1::Listen place;
  const auto play = [&](const v1::Listen& wish, int spawns) {
    Program server(site.serve({"--clock", "stepped"}));
    std::string heard;
    {
      client::Client game({.address = server.address(), .name = "realm"});
      game.on_resynchronise = [&] { heard += "lost "; };
      game.on_event = [&](const client::Event& event) {
        heard += std::to_string(event.number) + " ";
        place.set_after(event.number);
        place.set_timeline(event.timeline);
      };
      game.listen(wish);
      v1::Command spawn;
      spawn.mutable_spawn()->set_archetype("ox");
      spawn.mutable_spawn()->mutable_position();
      game.send(std::vector(spawns, spawn));
      v1::Request step;
      step.mutable_step();
      game.request(step);
      REQUIRE(game.settle(std::chrono::seconds(60)));
    }
    // The server has read the game's last confirmation by the time that it answers another client.
    run_for_json({"ctl", "--connect", server.address(), "inspect"});
    REQUIRE(server.stop(SIGTERM).code == 0);
    return heard;
  };
  CHECK(play({}, 2) == "1 2 ");
  CHECK(play({}, 1) == "3 ");
  CHECK(play(v1::Listen(place), 1) == "4 ");
  // As a power cut or a backup leaves it: event 4 is gone, and another takes its number.
  std::filesystem::remove(site.data + "/000003.log");
  const v1::Listen stale = place;
  CHECK(play({}, 2) == "4 5 ");
  CHECK(play(stale, 1) == "lost 6 ");
}

TEST_CASE("on a full disk a game is told why, and all that was acknowledged is in the log") {
  const Site site;
  const std::string probe = site.folder.path("probe.log");
  run_for_json({"run", site.world, "--ticks", "1", "--record", probe});
  Program server(site.serve({"--clock", "stepped"}),
                 {.max_file_bytes = std::filesystem::file_size(probe) + 5000});
  client::Client game({.address = server.address(), .name = "realm", .reconnects = false});
  std::uint64_t acknowledged = 0;
  v1::Request step;
  step.mutable_step();
  const auto play = [&] {
    do {
      game.send({}, [&](const v1::Acknowledgement& answer) { acknowledged = answer.tick(); });
      game.request(step);
    } while (game.settle(std::chrono::seconds(60)));
  };
  CHECK_THROWS_WITH(play(), contains("cannot write the log"));
  CHECK(server.finish().code == 3);
  CHECK(acknowledged > 0);
  CHECK(run_for_json({"replay", "verify", site.data}).count("last_tick") == acknowledged);
  // The disk is not held against the batch that met it.
  CHECK_FALSE(replay::LogReader(site.data + "/000001.log").unfinished());
}

}  // namespace throng::test
