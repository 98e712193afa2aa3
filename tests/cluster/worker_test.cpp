#include <csignal>
#include <thread>

#include "cluster/bots.hpp"
#include "cluster/zone_log.hpp"
#include "content/files.hpp"
#include "net/loopback.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

Json verify(const Rig& rig, const std::string& zone) {
  return run_for_json({"replay", "verify", rig.nats.urls(), "--zone", zone});
}

}  // namespace

TEST_CASE("any worker tells where a zone lives, and a client is led there") {
  Rig rig;
  Program& west = rig.add_worker({"--zone", "0-0"});
  rig.leader_of("0-0");
  CHECK_FALSE(rig.status().flag("ok"));
  Program& east = rig.add_worker();
  CHECK(&rig.leader_of("1-0") == &east);
  Program& spare = rig.add_worker();
  CHECK(rig.status().flag("ok"));

  CHECK_THAT(run_throng({"ctl", "--connect", spare.address(), "zones"}).out,
             contains(west.address()) && contains(east.address()));
  client::Client client({.address = spare.address(), .zone = "1-0"});
  rig.wait_until("a welcome", [&] {
    client.poll();
    return client.welcome() != nullptr;
  });
  CHECK(client.welcome()->zone() == "1-0");
  CHECK_THAT(run_throng({"ctl", "--connect", spare.address(), "--zone", "moon", "pause"}).err,
             contains("moon"));
  CHECK_THAT(http_page(rig.status().text("zones/1/http"), "/metrics"),
             contains("throng_zone_leader{zone=\"1-0\"} 1") && contains("throng_zones 2"));
}

TEST_CASE("a worker takes WebSockets by the name that it advertises") {
  Rig rig;
  Program& worker = rig.add_worker({"--advertise-http", "west.test:7421"});
  const auto answer_to = [&](const std::string& host) {
    const std::string address = worker.wait_for("http on 127.0.0.1:");
    const BareSocket socket(
        BareSocket::connected_to(static_cast<std::uint16_t>(std::stoi(address))));
    socket.write("GET /ws HTTP/1.1\r\nHost: " + host +
                 "\r\nUpgrade: websocket\r\nConnection: upgrade\r\nSec-WebSocket-Version: 13\r\n"
                 "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    return socket.read(12);
  };
  CHECK(answer_to("west.test:7421") == "HTTP/1.1 101");
  CHECK(answer_to("east.test:7421") == "HTTP/1.1 403");
}

TEST_CASE("without NATS a worker acknowledges nothing, and goes on once it is back") {
  Rig rig;
  Program& west = rig.add_worker({"--zone", "0-0"});
  Program& east = rig.add_worker();
  Bots bots(rig, Pasture().oxen, 2);
  rig.meanwhile = [&] { bots.play(); };
  rig.wait_until("traffic", [&] { return bots.arrivals > 3 && bots.acknowledged > 20; });

  const std::array logged{west.log().size(), east.log().size()};
  rig.nats.kill(0);
  rig.wait_until("both to notice", [&] {
    return west.log().find("waiting for NATS", logged[0]) != std::string::npos &&
           east.log().find("waiting for NATS", logged[1]) != std::string::npos;
  });
  const auto play_for = [&](std::chrono::milliseconds time) {
    const auto end = std::chrono::steady_clock::now() + time;
    rig.wait_until("time to pass", [&] { return std::chrono::steady_clock::now() > end; });
  };
  play_for(std::chrono::milliseconds(500));
  const std::size_t acknowledged = bots.acknowledged;
  play_for(std::chrono::seconds(3));
  CHECK(bots.acknowledged == acknowledged);

  rig.nats.start(0);
  bots.audit();
  CHECK(bots.acknowledged > acknowledged + 100);
  CHECK(verify(rig, "0-0").flag("ok"));
}

TEST_CASE("a worker that starts before NATS says that it has none, and joins once it is there") {
  Rig rig;
  rig.nats.kill(0);
  const std::string http = unused_address();
  Program worker(rig.serve({"--http", http}));
  worker.wait_for("waiting for NATS");
  CHECK_THAT(http_page(http, "/metrics"), contains("\nthrong_nats_reachable 0"));
  rig.nats.start(0);
  worker.wait_for("leading the zone");
  CHECK_THAT(http_page(http, "/metrics"), contains("\nthrong_nats_reachable 1"));
}

TEST_CASE("a cluster that was stopped goes on where it was, and its log can be kept as files") {
  Rig rig({.grid = "[1, 1]"});
  Program& first = rig.add_worker();
  rig.leader_of("0-0");
  rig.wait_until("ticks", [&] { return rig.status().count("zones/0/tick") > 10; });
  REQUIRE(first.stop(SIGTERM).code == 0);
  const std::string drained = first.wait_for("drained the zone '0-0' at tick ");
  const std::string tick = drained.substr(0, drained.find(','));

  const std::string backup = rig.folder.path("backup");
  REQUIRE(run_throng({"cluster", "pull", rig.nats.urls(), "-o", backup}).code == 0);
  CHECK(run_for_json({"replay", "verify", backup}).count("last_tick") == std::stoull(tick));

  // A changed file is a reload, in the log like any other.
  std::string text = content::read_file(rig.world);
  rig.folder.write("world.yaml", text.replace(text.find("speed: 4"), 8, "speed: 5"));
  Program& second = rig.add_worker();
  CHECK(second.wait_for("leading the zone '0-0' from tick ") == tick + ", with 40 NPCs");
  second.wait_for("is applied as a reload");
  REQUIRE(second.stop(SIGTERM).code == 0);
  CHECK(verify(rig, "0-0").count("last_tick") > std::stoull(tick));

  rig.folder.write("world.yaml", text.replace(text.find("[1, 1]"), 6, "[3, 1]"));
  CHECK_THAT(run_throng(rig.serve()).err, contains("its zones are not those"));
}

TEST_CASE("the debugger follows an NPC from one zone's log to the next") {
  Rig rig;
  Program& one = rig.add_worker();
  Program& other = rig.add_worker();
  const auto replay = [&](const std::string& command, const std::string& zone, Arguments flags) {
    flags.insert(flags.begin(), {"replay", command, rig.nats.urls(), "--zone", zone});
    return flags;
  };
  const Arguments first_arrival =
      replay("find", "1-0", {"--event", "entered_zone", "--limit", "1"});
  rig.wait_until("a crossing", [&] {
    return run_throng(first_arrival).out.find("entered_zone 0-0") != std::string::npos;
  });
  const Json arrival = run_for_json(first_arrival);
  const std::string id = std::to_string(arrival.count("id"));
  REQUIRE(one.stop(SIGTERM).code == 0);
  REQUIRE(other.stop(SIGTERM).code == 0);

  CHECK_THAT(run_throng(replay("find", "0-0", {"--event", "left_zone", "--id", id})).out,
             contains("left_zone 1-0"));
  const std::string tick = std::to_string(arrival.count("tick"));
  CHECK_THAT(run_throng(replay("why", "1-0", {"--id", id, "--tick", tick})).out,
             contains("comes from the zone '0-0'"));
  CHECK_THAT(run_throng(replay("fork", "1-0", {"--world", rig.world})).err,
             contains("the other zones write as logged"));
}

TEST_CASE("old ticks make room, and what is left verifies and can be taken over") {
  Rig rig({.oxen = 300, .grid = "[1, 1]"});
  Program& first = rig.add_worker({"--keyframe-every", "5", "--retain", "0.1MiB"});
  rig.leader_of("0-0");
  cluster::Nats nats({.urls = rig.nats.urls()});
  const cluster::Site site(nats, "throng", 1);
  rig.wait_until("pruning", [&] { return cluster::ZoneLog(site, "0-0").extent().first > 20; });
  first.stop(SIGKILL);
  const Json verdict = verify(rig, "0-0");
  CHECK(verdict.count("first_tick") > 0);
  CHECK(rig.add_worker().wait_for("leading the zone '0-0' from tick ") ==
        std::to_string(verdict.count("last_tick")) + ", with 300 NPCs");
}

TEST_CASE("flags that a cluster cannot honour are refused with the cause") {
  Rig rig;
  const auto refusal = [](const Arguments& arguments) {
    const Outcome outcome = run_throng(arguments);
    CHECK(outcome.code == 2);
    return outcome.err;
  };
  CHECK_THAT(refusal({"serve", rig.world, "--cluster", rig.nats.urls(), "--listen", "127.0.0.1:0"}),
             contains("--nats-replicas 1"));
  CHECK_THAT(refusal({"serve", rig.world, "--cluster", "http://127.0.0.1:1"}),
             contains("nats://HOST:PORT"));
  CHECK_THAT(refusal({"serve", rig.world, "--zone", "0-0"}), contains("--zone needs --cluster"));
  CHECK_THAT(refusal({"cluster", "status", rig.nats.urls()}), contains("throng"));
  CHECK_THAT(refusal(rig.serve({"--data", rig.folder.path("data")})), contains("logs in NATS"));
  CHECK_THAT(refusal(rig.serve({"--zone", "moon"})), contains("moon"));
  CHECK_THAT(refusal(rig.serve({"--seed", "77"})), contains("leave --seed out"));
  CHECK_THAT(refusal({"replay", "verify", rig.nats.urls()}), contains("--zone"));
}

TEST_CASE("a standby that is older than the world file does not bring the old one back") {
  Rig rig({.grid = "[1, 1]"});
  Program& first = rig.add_worker();
  rig.leader_of("0-0");
  Program& old = rig.add_worker();
  old.signal(SIGSTOP);
  std::string text = content::read_file(rig.world);
  rig.folder.write("world.yaml", text.replace(text.find("speed: 4"), 8, "speed: 5"));
  Program& newer = rig.add_worker();
  REQUIRE(first.stop(SIGTERM).code == 0);
  newer.wait_for("reloaded the world");
  REQUIRE(newer.stop(SIGTERM).code == 0);

  old.signal(SIGCONT);
  old.wait_for("leading the zone");
  CHECK_THAT(old.stop(SIGTERM).err, contains("drained") && !contains("reload"));
}

TEST_CASE("a zone whose worker has yet to start it does not count as running") {
  Rig rig({.grid = "[1, 1]"});
  Program& worker = rig.add_worker();
  rig.leader_of("0-0");
  cluster::Nats nats({.urls = rig.nats.urls()});
  const cluster::Stream bucket = cluster::Site(nats, "throng", 1).bucket();
  std::optional<cluster::Message> renewal;
  v1::Lease lease;
  rig.wait_until("the zone's lease", [&] {
    renewal = bucket.next(renewal ? renewal->sequence + 1 : 1);
    return renewal && lease.ParseFromString(renewal->bytes) && lease.content_key() != 0;
  });
  worker.stop(SIGKILL);

  lease.set_content_key(0);
  const std::jthread renewing([&, key = renewal.value().subject](const std::stop_token& stop) {
    do {
      cluster::persist([&] { bucket.append(key, lease.SerializeAsString()); }, [](const auto&) {});
    } while (cluster::rest(stop, std::chrono::milliseconds(100)));
  });
  const Outcome status = run_throng({"cluster", "status", rig.nats.urls()});
  CHECK(status.code == 1);
  CHECK_THAT(status.out, contains("has yet to start it"));
}

}  // namespace throng::test
