#include "wire/commands.hpp"

#include <google/protobuf/util/json_util.h>

#include <cmath>

#include "support/catch.hpp"
#include "throng/v1/commands.pb.h"
#include "wire/command_lines.hpp"
#include "wire/events.hpp"

namespace throng::wire {
namespace {

template <typename Action>
Action parse(std::string_view json) {
  return std::get<Action>(parse_command(json, "test").command.action);
}

}  // namespace

TEST_CASE("each command reads as its JSON says") {
  const auto actor = parse<sim::SetActor>(
      R"({"setActor": {"key": "p1", "faction": "players", "position": {"x": 1, "y": 0, "z": 2}}})");
  CHECK(actor.actor.key == "p1");
  CHECK(actor.faction == "players");
  CHECK(actor.position == Vec3{1, 0, 2});

  const auto spawn = parse<sim::Spawn>(R"({"spawn": {"archetype": "bear", "count": 3}})");
  CHECK(spawn.archetype == "bear");
  CHECK(spawn.count == 3U);

  const auto order = parse<sim::Order>(
      R"({"order": {"npc": {"id": 7}, "moveTo": {"x": 30, "y": 0, "z": 8}, "keepHome": true}})");
  CHECK(order.npc.id == EntityId{7});
  CHECK(std::get<sim::MoveTo>(order.task).goal == Vec3{30, 0, 8});
  CHECK(order.keep_home);

  const auto damage = parse<sim::Damage>(
      R"({"damage": {"source": {"key": "p1"}, "target": {"key": "b1"}, "amount": 25}})");
  CHECK(damage.source.value().key == "p1");
  CHECK(damage.target.key == "b1");
  CHECK(damage.amount == 25.0F);
}

TEST_CASE("the commands of motion and combat keep all their fields on the way to a log and back") {
  const std::string json = GENERATE(
      R"({"push":{"target":{"key":"a"},"impulse":{"x":1},"force":{"y":2},"seconds":3}})",
      R"({"damage":{"source":{"key":"b"},"target":{"key":"a"},"amount":1,"impulse":{"x":1},"threat":0,"stagger":2}})",
      R"({"heal":{"source":{"key":"b"},"target":{"key":"a"},"amount":1}})",
      R"({"setHealth":{"target":{"key":"a"},"hp":0,"maxHp":2}})",
      R"({"kill":{"target":{"key":"a"},"source":{"key":"b"},"impulse":{"x":1}}})",
      R"({"setStat":{"target":{"key":"a"},"name":"c","value":0}})",
      R"({"changeThreat":{"npc":{"key":"a"},"source":{"key":"b"},"add":1,"scale":0,"wipe":true,"drop":false}})",
      R"({"changeThreat":{"redirect":{"key":"c"},"share":0.5,"seconds":2}})",
      R"({"taunt":{"npc":{"key":"a"},"source":{"key":"b"},"seconds":1,"fixate":true}})",
      R"({"applyEffect":{"target":{"key":"a"},"effect":"c","source":{"key":"b"},"seconds":1,"stacks":2}})",
      R"({"removeEffect":{"target":{"key":"a"},"effect":"c","tag":"d","count":1}})",
      R"({"cast":{"npc":{"key":"a"},"skill":"c","target":{"key":"a"}}})",
      R"({"interrupt":{"npc":{"key":"a"},"seconds":1}})",
      R"({"castResult":{"npc":{"key":"a"},"cast":1,"result":"done"}})",
      R"({"evade":{"npc":{"key":"a"}}})", R"({"setStance":{"npc":{"key":"a"},"stance":"passive"}})",
      R"({"setRelation":{"faction":"a","other":"b","relation":"c","mutual":true}})",
      R"({"spawn":{"owner":{"key":"a"},"stance":"b","lifetime":1}})",
      R"({"setActor":{"hidden":false}})",
      R"({"instance":"a","createInstance":{"world":"b","seed":"0"}})",
      R"({"resetInstance":{"seed":"0"}})", R"({"destroyInstance":{}})",
      R"({"order":{"npc":{"key":"a"},"combatInterrupts":true}})",
      R"({"order":{"npc":{"key":"a"},"steer":{"stick":{"z":1},"yaw":0,"seconds":2}}})",
      R"({"spawn":{"archetype":"a","velocity":{"x":1},"source":{"key":"b"},"target":{"key":"c"}}})");
  v1::Command message;
  encode(parse_command(json, "test").command, message);
  std::string again;
  REQUIRE(google::protobuf::util::MessageToJsonString(message, &again).ok());
  CHECK(again == json);
}

TEST_CASE("an absent field is not a zero, and a zero is not absent") {
  const auto actor = parse<sim::SetActor>(R"({"setActor": {"id": 3, "yaw": 0, "faction": ""}})");
  CHECK(actor.yaw == 0.0F);
  CHECK(actor.faction == "");
  CHECK_FALSE(actor.actor.key);
  CHECK_FALSE(actor.position);
  CHECK_FALSE(actor.radius);
  CHECK_FALSE(actor.hp);
}

TEST_CASE("a command survives the way to plain structs and back") {
  const std::string json = GENERATE(
      R"({"instance":"cave","setActor":{"id":"1","key":"k","faction":"f","position":{"x":1,"y":2,)"
      R"("z":3},"yaw":4,"radius":0,"hp":6}})",
      R"({"spawn":{"key":"k","archetype":"a","position":{},"count":0,"radius":2,"yaw":3}})",
      R"({"spawn":{}})", R"({"despawn":{"id":"9007199254740991","key":"k"}})",
      R"({"order":{"npc":{"key":"k"},"moveTo":{"x":"NaN"},"keepHome":true}})",
      R"({"order":{"npc":{"id":"1"},"follow":{"id":"2"}}})", R"({"order":{"npc":{},"stop":{}}})",
      R"({"order":{"npc":{}}})", R"({"damage":{"source":{},"target":{"id":"2"},"amount":0}})",
      R"({"damage":{"target":{}}})",
      R"({"setDoor":{"key":"k","position":{"x":1},"size":{"x":2,"y":3,"z":4},"yaw":0,"open":false}})",
      R"({"setDoor":{"key":"k"}})", R"({"setObstacle":{"key":"k","radius":1,"height":2}})",
      R"({"removeObstacle":{"key":"k"}})", R"({"setActor":{"stealth":0}})",
      R"({"spawn":{"squad":""}})",
      R"({"setVariable":{"npc":{"id":"1"},"squad":"s","name":"n","number":0}})",
      R"({"setVariable":{"flag":false}})", R"({"setVariable":{"text":""}})",
      R"({"setVariable":{"point":{}}})", R"({"setVariable":{"entity":{}}})",
      R"({"setVariable":{}})",
      R"({"signal":{"name":"n","npc":{},"squad":"s","radius":0,"position":{},"source":{"id":"1"},)"
      R"("subject":{"id":"2"},"value":0}})",
      R"({"teleport":{"npc":{"key":"k"},"position":{},"yaw":0,"keepHome":true}})",
      R"({"order":{"npc":{"key":"k"},"attack":{"key":"p"}}})",
      R"({"order":{"npc":{"key":"k"},"escort":{"target":{"key":"p"},"to":{},"distance":0}}})",
      R"({"order":{"npc":{"key":"k"},"hold":{"face":{"key":"p"},"seconds":0}}})",
      R"({"setActor":{"key":"p","velocity":{},"dead":false,"loading":false}})",
      R"({"stamp":{"layer":"fear","position":{},"strength":0,"reach":0}})",
      R"({"spawn":{"archetype":"wolf","squad":"pack","role":"leader"}})",
      R"({"noise":{"position":{},"source":{"key":"k"},"loudness":0}})",
      R"({"answer":{"npc":{"key":"k"},"question":0,"ok":false,"text":"t"}})");
  v1::Command message;
  encode(parse_command(json, "test").command, message);
  std::string written;
  REQUIRE(google::protobuf::util::MessageToJsonString(message, &written).ok());
  CHECK(written == json);
}

TEST_CASE("an input file may have a byte-order mark, any line ends and blank lines") {
  const auto lines = parse_command_lines(
      "\xEF\xBB\xBF{\"tick\": 4, \"spawn\": {}}\r\n \t\r\n\n{\"despawn\": {}}", "in.jsonl");
  REQUIRE(lines.size() == 2);
  CHECK(lines[0].tick == Tick{4});
  CHECK(lines[1].line == 4);
  CHECK_FALSE(lines[1].tick);
}

TEST_CASE("a line that is not a command is an error that names its place and cause") {
  const auto [line, cause] = GENERATE(table<std::string, std::string>({
      {R"({"spawn": {"count": 1,}})", "in.jsonl:2:23: not JSON"},
      {R"({"spawn": {"radius": NaN}})", "in.jsonl:2:22: not JSON"},
      {R"({"spawn": {}} {"spawn": {}})", "not JSON"},
      {std::string(R"({"spawn": {}})") + '\0' + "x", "NUL"},
      {"{\"spawn\": {\"key\": \"\xFF\"}}", "UTF-8"},
      {R"([{"spawn": {}}])", "one JSON object"},
      {R"({"spawn": {"radius": 1e999}})", "1e999"},
      {R"({"spawn": {"radius": 1e39}})", "radius"},
      {R"({"spawn": {"count": -1}})", "count"},
      {R"({"spawn": {"position": {"x": null}}})", "x is null"},
      {R"({"spawn": {"position": [1, 0, 2]}})", R"(write position as {"x")"},
      {R"({"damage": {"source": "hero"}})", R"(write source as {"key")"},
      {R"({"spawn": {"colour": "red"}})", "colour"},
      {R"({"spawn": {}, "despawn": {}})", "despawn"},
      {R"({"tick": 1})", "give one of setActor, spawn"},
      {std::string(8000, '[') + std::string(8000, ']'), "one JSON object"},
      {std::string(20000, '['), "over 16384 bytes"},
  }));
  CHECK_THROWS_WITH(parse_command_lines("\n" + line, "in.jsonl"),
                    contains("in.jsonl:2:") && contains(cause));
}

TEST_CASE("events have short names in lower case") {
  CHECK(name_of(EventKind::order_replaced) == "order_replaced");
  CHECK(name_of(Reason::target_lost) == "target_lost");
}

}  // namespace throng::wire
