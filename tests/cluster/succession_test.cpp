#include <csignal>
#include <filesystem>
#include <random>

#include "cluster/bots.hpp"
#include "cluster/replica.hpp"
#include "cluster/zone_journal.hpp"
#include "sim/rules.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// Goes on with the log of a zone that has no leader, as another build of the program might.
class OtherBuild {
 public:
  explicit OtherBuild(const Rig& rig) : nats_({.urls = rig.nats.urls()}) {
    replica_.catch_up(cluster::Clock::time_point::max());
    REQUIRE(replica_.legacy() != nullptr);
  }

  std::uint64_t tick() { return raw(replica_.legacy()->state.simulation.report().tick); }

  void begin_term_of_other_rules() {
    v1::ZoneEntry entry;
    entry.set_term(other_header());
    write(entry);
  }

  /// Its log has no trace of the commands.
  void make_tick(const std::vector<sim::Command>& commands = {}) {
    replay::Resumed& state = replica_.legacy()->state;
    const sim::TickReport& report = state.simulation.step(commands);
    v1::ZoneEntry entry;
    entry.set_records(
        replay::encode_tick_record(replay::RecordKind::outcome, report.tick,
                                   replay::encode_outcome(report, state.ledger.last_event, 0)));
    write(entry);
  }

  void write_keyframe(bool is_readable) {
    const cluster::Legacy& legacy = *replica_.legacy();
    const sim::Simulation& simulation = legacy.state.simulation;
    const std::string records = cluster::encode_keyframe_records(
        *simulation.content()->package, replay::Drafter().capture(simulation, legacy.state.ledger));
    v1::ZoneEntry entry;
    v1::KeyframeNotice& notice = *entry.mutable_keyframe();
    notice.set_tick(tick());
    notice.set_header(replay::encode_header(legacy.header));
    notice.set_after(replica_.log().sequence());
    notice.add_chunks(replica_.log().append_chunk(is_readable ? records : records.substr(0, 100)));
    write(entry);
  }

  /// The last keyframe must be of the last tick.
  void drain_under_other_rules() {
    v1::ZoneEntry entry;
    v1::KeyframeNotice& notice = *entry.mutable_keyframe();
    notice = std::get<cluster::Notice>(replica_.log().last_notice().value().body).place;
    notice.set_header(other_header());
    notice.set_after(replica_.log().sequence());
    write(entry);
  }

 private:
  std::string other_header() {
    replay::Header header = replica_.legacy()->header;
    header.rules_version = sim::rules_version + 1;
    header.release = "9.9.9";
    return replay::encode_header(header);
  }

  void write(v1::ZoneEntry& entry) {
    entry.set_files_key(replica_.legacy()->files_key);
    REQUIRE(replica_.log().append(entry));
  }

  cluster::Nats nats_;
  cluster::Site site_{nats_, "throng", 1};
  cluster::Replica replica_{site_, "0-0", {}};
};

void run_and_drain(Rig& rig) {
  Program& worker = rig.add_worker();
  rig.leader_of("0-0");
  rig.wait_until("ticks", [&] { return rig.status().count("zones/0/tick") > 10; });
  REQUIRE(worker.stop(SIGTERM).code == 0);
}

}  // namespace

TEST_CASE("a standby that gets other hashes says where, and does not lead the zone") {
  Rig rig({.grid = "[1, 1]"});
  run_and_drain(rig);
  OtherBuild faulty(rig);
  faulty.make_tick();
  faulty.make_tick({{sim::Despawn{{EntityId{7}}}}});

  Program& standby = rig.add_worker();
  CHECK_THAT(standby.wait_for("cannot take the zone '0-0': "),
             contains("tick " + std::to_string(faulty.tick())) && contains("table"));
  const std::string http = standby.wait_for("http on ");
  rig.wait_until("it to stand by again", [&] {
    const Json status = rig.status();
    return status.size("standbys") == 1 && status.text("standbys/0/http") == http;
  });
  // It counts the tick each time that it tries it.
  CHECK_THAT(http_page(http, "/metrics"), contains("\nthrong_standby_divergences_total ") &&
                                              !contains("\nthrong_standby_divergences_total 0"));
  CHECK_THAT(standby.log(), !contains("leading"));
  CHECK(run_throng({"replay", "verify", rig.nats.urls(), "--zone", "0-0"}).code == 1);
}

TEST_CASE("a standby that is far behind a keyframe goes on from that, and says so") {
  const bool is_far = GENERATE(true, false);
  const bool is_readable = GENERATE(true, false);
  const bool is_taking_over = GENERATE(true, false);
  CAPTURE(is_far, is_readable, is_taking_over);
  Rig rig({.grid = "[1, 1]"});
  run_and_drain(rig);
  cluster::Nats nats({.urls = rig.nats.urls()});
  const cluster::Site site(nats, "throng", 1);
  std::vector<std::string> skips;
  cluster::Replica replica(site, "0-0",
                           {.on_skip = [&](const std::string& line) { skips.push_back(line); }});
  replica.catch_up(cluster::Clock::time_point::max());

  OtherBuild leader(rig);
  const std::uint64_t first = leader.tick() + 1;
  for (int count = is_far ? 250 : 50; count > 0; --count) {
    leader.make_tick();
  }
  leader.write_keyframe(is_readable);
  const std::uint64_t kept = leader.tick();
  leader.make_tick();

  // One that only follows gets a short turn at a time.
  while (!replica.catch_up(is_taking_over ? cluster::Clock::time_point::max()
                                          : cluster::Clock::now())) {
  }
  REQUIRE(replica.fault().empty());
  CHECK(raw(replica.legacy()->state.simulation.report().tick) == kept + 1);
  REQUIRE(skips.size() == (is_far && is_readable ? 1 : 0));
  for (const std::string& line : skips) {
    CHECK_THAT(line, contains("ticks " + std::to_string(first + (is_taking_over ? 0 : 1)) + " to " +
                              std::to_string(kept) + " unchecked"));
  }
}

TEST_CASE("a zone crosses a change of rules by a drain, and only so") {
  Rig rig({.grid = "[1, 1]"});
  run_and_drain(rig);
  OtherBuild old(rig);
  old.begin_term_of_other_rules();

  SECTION("drained") {
    old.drain_under_other_rules();
    Program& upgraded = rig.add_worker();
    CHECK(upgraded.wait_for("leading the zone '0-0' from tick ") ==
          std::to_string(old.tick()) + ", with 40 NPCs");
    rig.wait_until("ticks", [&] { return rig.status().count("zones/0/tick") > old.tick(); });
    upgraded.stop(SIGKILL);
    CHECK(std::stoull(rig.add_worker().wait_for("leading the zone '0-0' from tick ")) > old.tick());
  }
  SECTION("crashed") {
    old.make_tick();
    Program& upgraded = rig.add_worker();
    CHECK_THAT(upgraded.wait_for("cannot take the zone '0-0': "),
               contains("once a worker of Throng 9.9.9 has drained it"));
    CHECK_THAT(upgraded.log(), !contains("leading"));
  }
}

TEST_CASE("a tick that is too large for one message of NATS is logged, and taken over") {
  Rig rig({.grid = "[1, 1]"});
  Program& first = rig.add_worker();
  rig.leader_of("0-0");
  // Random keys, so that compression cannot make it small.
  std::mt19937_64 random(5);
  std::vector<v1::Command> batch(12000);
  for (v1::Command& command : batch) {
    command.mutable_despawn()->set_key(std::to_string(random()) + std::to_string(random()) +
                                       std::to_string(random()));
  }
  batch.emplace_back().mutable_despawn()->set_id(3);
  client::Client game(rig.options());
  bool is_acknowledged = false;
  game.send(batch, [&](const v1::Acknowledgement&) { is_acknowledged = true; });
  rig.wait_until("the acknowledgement", [&] {
    game.poll();
    return is_acknowledged;
  });
  first.stop(SIGKILL);

  cluster::Nats nats({.urls = rig.nats.urls()});
  const cluster::Site site(nats, "throng", 1);
  cluster::ZoneLog log(site, "0-0");
  std::size_t largest = 0;
  while (const std::optional<cluster::Entry> entry = log.next()) {
    if (const auto* tick = std::get_if<cluster::TickEntry>(&entry->body)) {
      largest = std::max(largest, tick->records.size());
    }
  }
  CHECK(largest > cluster::piece_bytes);
  CHECK_THAT(rig.add_worker().wait_for("leading the zone"), contains("with 39 NPCs"));
}

TEST_CASE("a copy of what NATS stores, taken at rest, brings the whole cluster back") {
  Rig rig;
  const std::array workers{&rig.add_worker(), &rig.add_worker()};
  Bots bots(rig, Pasture().oxen, 2);
  rig.meanwhile = [&] { bots.play(); };
  rig.wait_until("traffic", [&] { return bots.arrivals > 3 && bots.acknowledged > 20; });
  for (Program* worker : workers) {
    REQUIRE(worker->stop(SIGTERM).code == 0);
  }
  rig.nats.stop(0);
  const std::string backup = rig.folder.path("backup");
  std::filesystem::copy(rig.nats.store(0), backup, std::filesystem::copy_options::recursive);
  REQUIRE(std::filesystem::remove_all(rig.nats.store(0)) > 0);

  std::filesystem::copy(backup, rig.nats.store(0), std::filesystem::copy_options::recursive);
  rig.nats.start(0);
  rig.add_worker_in_place_of(*workers[0]);
  rig.add_worker();
  bots.audit();
}

}  // namespace throng::test
