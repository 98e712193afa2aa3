// What each zone's log says of an NPC that crosses a border.

#include "debug/explain.hpp"
#include "replay/recorder.hpp"
#include "sim/content.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "throng/v1/debug.pb.h"
#include "zones/federation.hpp"

namespace throng::test {
namespace {

struct LoggedZone {
  LoggedZone(const sim::LoadedWorld& world, const std::string& name, const std::string& other)
      : simulation(world.content, {.zone = name}),
        recorder(replay::File(path, replay::File::Access::replace),
                 replay::make_header(simulation, 20, 1), simulation, 50) {
    due.commands.push_back({sim::ZoneStatus{other, true, world.content->source_key}});
  }

  void step(LoggedZone& other) {
    const sim::TickReport& report = recorder.step(simulation, std::exchange(due, {}));
    for (const sim::BorderLetter& letter : report.letters) {
      other.due.commands.push_back({letter});
    }
    for (const Event& event : report.worlds[0].events) {
      if (event.kind == EventKind::left_zone || event.kind == EventKind::entered_zone) {
        crossings.push_back(report.tick);
      }
    }
  }

  /// The last decision of the kind `event`, with its tick.
  std::pair<Tick, std::string> last_event(Tick tick) const {
    const replay::Archive archive(path);
    replay::Playback playback(archive);
    v1::Explanation explanation;
    debug::explain(playback, {"", {.key = "ox"}, tick, 0.1F}, explanation);
    std::pair<Tick, std::string> last;
    for (const v1::Decision& decision : explanation.decisions()) {
      CHECK(decision.kind() != "untraced");
      if (decision.kind() == "event") {
        last = {Tick{decision.tick()}, decision.summary()};
      }
    }
    return last;
  }

  ScratchFolder folder;
  std::string path = folder.path("zone.log");
  sim::Simulation simulation;
  replay::Recorder recorder;
  replay::TickInputs due;
  std::vector<Tick> crossings;
};

}  // namespace

TEST_CASE("`why` names the zone whose log has the rest of an NPC's story") {
  const sim::LoadedWorld world = two_zones(R"yaml(
brains: {still: {tree: stand}}
archetypes: {ox: {brain: still, speed: 5}}
spawns: [{archetype: ox, key: ox, at: [-8, 0, 0]}]
)yaml");
  LoggedZone west(world, "west", "east");
  LoggedZone east(world, "east", "west");
  // There and back, and then out of the west's sight.
  const std::map<int, std::pair<LoggedZone*, float>> orders{
      {1, {&west, 8}}, {100, {&east, -8}}, {200, {&west, 50}}};
  for (int tick = 1; tick <= 500; ++tick) {
    if (const auto order = orders.find(tick); order != orders.end()) {
      const auto [zone, x] = order->second;
      zone->due.commands.push_back({sim::Order{{.key = "ox"}, sim::MoveTo{{x, 0, 0}}}});
    }
    west.step(east);
    east.step(west);
  }
  west.recorder.close(west.simulation);
  east.recorder.close(east.simulation);
  REQUIRE(west.crossings.size() == 3);
  REQUIRE(east.crossings.size() == 3);

  const std::string leaves = "leaves for the zone 'east', whose log tells what follows";
  const std::string comes = "comes from the zone 'west', whose log tells what went before";
  CHECK(west.last_event(west.crossings[0] + 10) == std::pair(west.crossings[0], leaves));
  CHECK(west.last_event(Tick{500}) == std::pair(west.crossings[2], leaves));
  CHECK(east.last_event(east.crossings[0] + 10) == std::pair(east.crossings[0], comes));
  CHECK(east.last_event(east.crossings[2] + 60) == std::pair(east.crossings[2], comes));
  CHECK_THROWS_WITH(east.last_event(Tick{10}), contains("ask the log of the zone 'west'"));
}

}  // namespace throng::test
