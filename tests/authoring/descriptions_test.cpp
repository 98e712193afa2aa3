#include "authoring/descriptions.hpp"

#include <fmt/core.h>
#include <pugixml.hpp>

#include <set>

#include "authoring/schema_terms.hpp"
#include "content/files.hpp"
#include "content/key_census.hpp"
#include "core/error.hpp"
#include "sim/busy_world.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"
#include "support/scenario.hpp"

namespace throng::test {

TEST_CASE("the reference page is the one that the code writes") {
  INFO("run: build/throng describe reference -o docs/reference.md");
  CHECK((content::read_file(source_path("docs/reference.md")) == authoring::describe_reference()));
}

TEST_CASE("the schema has the keys that the readers ask for, with their defaults and ranges") {
  const content::KeyCensus census;
  busy_world();
  sim::load_brains(source_path("navdata/examples/imitation/world.yaml"));
  sim::load_brains(source_path("navdata/examples/bear/world.yaml"));
  sim::load_brains(source_path("navdata/examples/boss/world.yaml"));
  load_text(R"(
obstacles: {crate: {at: [0, 0, 0], size: [1, 1, 1]}, post: {at: [3, 0, 0], radius: 1}}
doors: {hatch: {at: [0, 0, 3], radius: 1}}
areas: {mud: {volumes: [{at: [0, -1, 0], size: [2, 2, 2]}]}}
vars: {motto: {text: 7}}
zones: {areas: {all: {}}}
brains: {b: {tree: {machine: {states: {s: {}}}}}}
)",
            yard(20, 20));
  load_text("map: {file: level.obj}", yard(20, 20));
  for (const auto part : {authoring::world_records, authoring::brain_records}) {
    for (const authoring::Record& record : part()) {
      CAPTURE(record.title);
      const auto found =
          std::find_if(census.maps().begin(), census.maps().end(), [&](const auto& map) {
            return map.first == record.title ||
                   map.first.starts_with(fmt::format("{} '", record.title));
          });
      REQUIRE(found != census.maps().end());
      std::set<std::string> asked;
      for (const auto& [name, numbers] : found->second) {
        asked.insert(name);
      }
      std::set<std::string> described;
      for (const authoring::Key& key : record.keys) {
        CAPTURE(key.name);
        const auto numbers = found->second.find(*described.emplace(key.name).first);
        if (numbers != found->second.end() && !numbers->second.empty() &&
            key.value.contains("default")) {
          const content::AskedNumber& number = numbers->second.front();
          CHECK(key.value["default"].get<float>() == number.fallback);
          CHECK(key.value.value("minimum", number.range.least) == number.range.least);
          CHECK(key.value.value("maximum", number.range.most) == number.range.most);
        }
      }
      CHECK(described == asked);
    }
  }
}

TEST_CASE("each node of the palette loads as Groot2 would save it") {
  pugi::xml_document palette;
  REQUIRE(palette.load_string(authoring::describe_palette().c_str()));
  const std::map<std::string, std::string> needed_values{
      {"to", "1;0;2"},        {"event", "hello"}, {"message", "hello"}, {"seconds", "2"},
      {"skill", "strike"},    {"effect", "stun"}, {"offset", "{home}"}, {"layer", "players"},
      {"formation", "wedge"}, {"role", "scout"},  {"member", "leader"}};
  std::string nodes;
  int count = 0;
  for (const pugi::xml_node model : palette.child("root").child("TreeNodesModel")) {
    const std::string id = model.attribute("ID").value();
    // These name what only a world has.
    if (id == "shoot" || id == "root_motion" || id == "summon") {
      continue;
    }
    nodes += "<" + id;
    for (const pugi::xml_node port : model) {
      const std::string name = port.attribute("name").value();
      const bool is_needed = std::string_view(port.text().get()).ends_with("(required)");
      const auto value = needed_values.find(id == "assign_role" && name == "to" ? "member" : name);
      if (!name.empty()) {
        nodes += fmt::format(R"( {}="{}")", name,
                             !is_needed                     ? port.attribute("default").value()
                             : value != needed_values.end() ? value->second
                                                            : "hp > 1");
      }
    }
    const bool is_leaf =
        model.name() == std::string_view("Action") || model.name() == std::string_view("Condition");
    nodes += is_leaf ? "/>\n" : fmt::format("><drift/></{}>\n", id);
    ++count;
  }
  CHECK(count >= 15);
  const ScratchFolder folder;
  CHECK_NOTHROW(sim::load_brains(
      folder.write("all.xml", R"(<root BTCPP_format="4"><BehaviorTree ID="All"><Sequence>)" +
                                  nodes + "</Sequence></BehaviorTree></root>")));
}

}  // namespace throng::test
