// A log over the live protocol, and the past of a live server.

#include <google/protobuf/text_format.h>

#include <csignal>

#include "e2e/program.hpp"
#include "replay/recording.hpp"
#include "support/catch.hpp"
#include "throng/client.hpp"

namespace throng::test {
namespace {

using namespace std::chrono_literals;

/// A client that waits for each reply.
struct Traveller {
  explicit Traveller(Program& server, v1::Role role = v1::ROLE_ADMIN)
      : client({.address = server.address(), .role = role}) {}

  /// `request` is in Protobuf's text format.
  v1::Reply ask(const std::string& text) {
    v1::Request request;
    REQUIRE(google::protobuf::TextFormat::ParseFromString(text, &request));
    v1::Reply answer;
    client.request(request, [&](const v1::Reply& reply) { answer = reply; });
    REQUIRE(client.settle(120s));
    return answer;
  }

  void subscribe(v1::Encoding encoding) {
    v1::Subscribe wish;
    wish.set_everything(true);
    wish.set_stats(true);
    wish.set_phases(true);
    wish.set_encoding(encoding);
    client.subscribe(wish);
    client.on_message = [this](const v1::ServerMessage& message) {
      stats = message.has_stats() ? message.stats() : stats;
    };
  }

  client::Client client;
  v1::Stats stats;
};

/// Where `scripted_inputs` has put the actor by the end of a tick.
float actor_x_at(std::uint64_t tick) {
  return static_cast<float>((tick - (tick - 1) % 3) % 16);
}

}  // namespace

TEST_CASE("a replay is stepped, sought both ways and played, and an ordinary mirror follows") {
  Recording run;
  run.record(400, 100);
  Program server({"replay", "serve", run.path, "--listen", "127.0.0.1:0"});
  Traveller admin(server);
  std::vector<std::uint64_t> spawns;
  admin.client.on_event = [&](const client::Event& event) { spawns.push_back(event.tick); };
  admin.client.listen();
  admin.subscribe(GENERATE(v1::ENCODING_PLAIN, v1::ENCODING_PACKED, v1::ENCODING_SEGMENTS));
  const auto require_at = [&](std::uint64_t tick) {
    REQUIRE(admin.client.mirror().tick() == tick);
    REQUIRE(admin.stats.hash() == run.hashes[tick]);
    REQUIRE(admin.client.mirror().find("p1")->position.x == Approx(actor_x_at(tick)).margin(0.5));
  };
  CHECK(admin.ask("step {ticks: 5}").clock().mode() == v1::CLOCK_MODE_PAUSED);
  CHECK(admin.client.welcome()->is_replay());
  require_at(5);
  CHECK(admin.stats.phases_size() == 15);
  for (const std::uint64_t tick : {333, 332, 17, 17, 200}) {
    CHECK(admin.ask("seek {tick: " + std::to_string(tick) + "}").tick() == tick);
    require_at(tick);
  }
  CHECK(admin.ask("inspect {entity {key: 'ox'}}").inspection().portrait().hp() == 100);
  CHECK(admin.ask("why {entity {key: 'ox'}}").explanation().who().name() == "ox");
  CHECK_THAT(admin.ask("seek {tick: 401}").refusal(), contains("holds ticks 0 to 400"));

  admin.ask("seek {tick: 0}");
  CHECK(admin.client.mirror().find("p1") == nullptr);
  admin.ask("speed {factor: 1000}");
  admin.ask("resume {}");
  while (admin.client.mirror().tick() < 400) {
    admin.client.poll(100ms);
  }
  require_at(400);
  CHECK(spawns == std::vector<std::uint64_t>{1, 1});
  admin.ask("pause {}");
  CHECK_THAT(admin.ask("step {}").refusal(), contains("the log ends at tick 400"));

  const Outcome command =
      run_throng({"ctl", "--connect", server.address(), R"({"despawn": {"key": "ox"}})"});
  CHECK_THAT(command.err, contains("plays a log"));
  CHECK(run_for_json({"ctl", "--connect", server.address(), "seek", "250"}).count("tick") == 250);
  CHECK_THAT(Traveller(server, v1::ROLE_OBSERVER).ask("seek {}").refusal(), contains("role admin"));
  CHECK(server.stop(SIGTERM).code == 0);
}

TEST_CASE("a replay follows a log that is still being written") {
  Recording run;
  replay::Recorder recorder = run.begin(100);
  run.step(recorder, 10);
  Program server({"replay", "serve", run.path, "--listen", "127.0.0.1:0", "--tick", "end"});
  Traveller admin(server);
  admin.subscribe(v1::ENCODING_PLAIN);
  CHECK_FALSE(admin.ask("step {}").refusal().empty());
  run.step(recorder, 150);
  CHECK(admin.ask("step {until: 160}").refusal().empty());
  CHECK(admin.stats.hash() == run.hashes[160]);
}

TEST_CASE("a replay whose file is recorded over says so, and keeps its clients") {
  Recording run;
  run.record(300, 100);
  Program server({"replay", "serve", run.path, "--listen", "127.0.0.1:0"});
  Traveller admin(server);
  admin.ask("step {ticks: 5}");
  run.record(2, 100);
  CHECK_THAT(admin.ask("step {ticks: 200}").refusal(), contains("has changed since it was opened"));
  CHECK(admin.ask("clock {}").refusal().empty());
  CHECK(server.stop(SIGTERM).code == 0);
}

TEST_CASE("a live server answers for past ticks from its log, and its world goes on untouched") {
  const ScratchFolder folder;
  const std::string world = write_small_world(folder);
  Program server({"serve", world, "--data", folder.path("data"), "--listen", "127.0.0.1:0",
                  "--clock", "stepped"});
  Traveller admin(server);
  admin.subscribe(v1::ENCODING_PLAIN);
  admin.ask("step {ticks: 40}");
  const std::vector<client::Entity> then(admin.client.mirror().entities().begin(),
                                         admin.client.mirror().entities().end());
  REQUIRE(
      run_throng(
          {"ctl", "--connect", server.address(),
           R"({"setDoor": {"key": "gate", "position": {"x": 3}, "size": {"x": 1, "y": 2, "z": 4}}})",
           R"({"kill": {"target": {"key": "ox"}}})", "step", "200"})
          .code == 0);

  const v1::Recollection past = admin.ask("tick: 40 recall {layers: 'scent'}").recollection();
  client::Mirror mirror;
  mirror.describe(past.instance(), 100);
  mirror.apply(past.snapshot());
  CHECK(past.layers_size() == 1);
  REQUIRE(mirror.entities().size() == then.size());
  for (const client::Entity& entity : then) {
    CHECK(mirror.find(entity.id)->position.x == Approx(entity.position.x).margin(0.01));
  }
  CHECK(admin.ask("tick: 40 inspect {entity {key: 'ox'}}").inspection().portrait().hp() == 100);
  CHECK(admin.ask("why {entity {key: 'ox'}}").explanation().state() == "gone");
  const v1::LogOverview timeline = admin.ask("overview {}").overview();
  CHECK(timeline.stretches(0).last_tick() == 240);
  REQUIRE(timeline.marks_size() == 1);
  CHECK(timeline.marks(0).kind() == v1::EVENT_KIND_DIED);
  CHECK(timeline.marks(0).tick() == 41);

  const v1::Landmarks before = admin.ask("tick: 40 landmarks {}").landmarks();
  const v1::Landmarks now = admin.ask("landmarks {}").landmarks();
  CHECK(before.fixtures().empty());
  CHECK(now.fixtures(0).key() == "gate");
  CHECK(now.navmesh_revision() != before.navmesh_revision());
  CHECK(now.level_revision() == before.level_revision());

  CHECK_THAT(admin.ask("seek {tick: 3}").refusal(), contains("cannot go back"));
  CHECK_THAT(admin.ask("tick: 3 pause {}").refusal(), contains("leave the tick out"));
  CHECK_THAT(admin.ask("tick: 999 recall {}").refusal(), contains("no tick 999"));
  CHECK_THAT(Traveller(server, v1::ROLE_GAME).ask("tick: 3 sight {}").refusal(),
             contains("role admin"));
  CHECK(admin.ask("clock {}").tick() == 240);
  CHECK(server.stop(SIGTERM).code == 0);
  CHECK(run_for_json({"replay", "verify", folder.path("data")}).flag("ok"));
}

TEST_CASE("an observer is given the level and the navmesh, and with no log nobody the past") {
  const ScratchFolder folder;
  Program server({"serve", write_small_world(folder), "--listen", "127.0.0.1:0"});
  Traveller observer(server, v1::ROLE_OBSERVER);
  CHECK(observer.ask("surface {}").surface().triangles_size() == 2 * 9);
  const v1::SurfacePage mesh = observer.ask("surface {surface: SURFACE_NAVMESH}").surface();
  double area = 0;
  for (const float* at = mesh.triangles().data();
       at != mesh.triangles().data() + mesh.triangles_size(); at += 9) {
    area += ((at[5] - at[2]) * (at[6] - at[0]) - (at[3] - at[0]) * (at[8] - at[2])) / 2;
  }
  CHECK(area == Approx(39 * 39).epsilon(0.04));
  CHECK(mesh.next() == 0);
  CHECK_THAT(observer.ask("landmarks {analysed {radius: 500}}").refusal(),
             contains("from 0 to 100"));
  CHECK_THAT(Traveller(server).ask("why {}").refusal(), contains("serve with --data"));
}

}  // namespace throng::test
