#include <google/protobuf/util/json_util.h>

#include "cluster/rig.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

/// For each command, all sent in one turn, its zone and "applied" or "refused".
std::vector<std::string> fates_of(const Rig& rig, client::Cluster& game,
                                  const std::vector<std::string>& commands) {
  std::vector<std::string> fates(commands.size());
  for (std::size_t place = 0; place < commands.size(); ++place) {
    v1::Command command;
    REQUIRE(google::protobuf::util::JsonStringToMessage(commands[place], &command).ok());
    game.send(command, [&fates, place](const client::ClusterResult& given) {
      const auto& [result, zone, tick, forgotten] = given;
      CHECK((tick > 0 && !forgotten));
      fates[place] = zone + (result.refusal().empty() ? " applied" : " refused");
    });
  }
  rig.wait_until("results", [&] { return game.settle(std::chrono::milliseconds(50)); });
  return fates;
}

struct TwoZones {
  TwoZones() {
    rig.add_worker();
    rig.add_worker();
  }

  Rig rig{{.oxen = 1}};
};

using Fates = std::vector<std::string>;

constexpr const char* post_in_west =
    R"({"spawn": {"key": "k", "archetype": "post", "position": {"x": -30}}})";
constexpr const char* post_in_east =
    R"({"spawn": {"key": "k", "archetype": "post", "position": {"x": 30}}})";

}  // namespace

TEST_CASE("a spawn waits for the earlier commands of its key, and goes to its own position") {
  const TwoZones zones;
  client::Cluster first(zones.rig.options());
  REQUIRE(fates_of(zones.rig, first, {post_in_west}) == Fates{"0-0 applied"});

  // This one has yet to learn where the post is, and looks in the east first.
  client::Options options = zones.rig.options();
  options.name = "another";
  client::Cluster game(options);
  const std::string despawn = R"({"despawn": {"key": "k"}})";
  CHECK(fates_of(zones.rig, game, {despawn, post_in_east, despawn, post_in_west}) ==
        Fates{"0-0 applied", "1-0 applied", "1-0 applied", "0-0 applied"});
}

TEST_CASE("all commands for an instance go to the one zone that has it") {
  const TwoZones zones;
  client::Cluster game(zones.rig.options());
  CHECK(fates_of(zones.rig, game,
                 {post_in_west, R"({"instance": "cave", "createInstance": {}})",
                  R"({"instance": "cave", "spawn": {"key": "k", "archetype": "post",
                                                    "position": {"x": -30}}})",
                  R"({"instance": "cave", "despawn": {"key": "k"}})"}) ==
        Fates{"0-0 applied", "1-0 applied", "1-0 applied", "1-0 applied"});
}

TEST_CASE("commands that would overfill a batch are split, and one that cannot fit is refused") {
  const TwoZones zones;
  client::Cluster game(zones.rig.options());
  const std::string large = R"({"despawn": {"key": ")" + std::string(300000, 'k') + R"("}})";
  for (const std::string& fate : fates_of(zones.rig, game, Fates(8, large))) {
    CHECK_THAT(fate, contains("refused"));
  }
  v1::Command command;
  command.mutable_despawn()->set_key(std::string(1 << 20, 'k'));
  CHECK_THROWS_AS(game.send(command), std::length_error);
}

TEST_CASE("with one zone, all commands keep their order") {
  Rig rig({.oxen = 1, .grid = "[1, 1]"});
  rig.add_worker();
  client::Cluster game(rig.options());
  CHECK(fates_of(rig, game,
                 {R"({"setActor": {"key": "ada", "position": {}}})",
                  R"({"noise": {"source": {"key": "ada"}, "loudness": 1}})"}) ==
        Fates{"0-0 applied", "0-0 applied"});
}

}  // namespace throng::test
