#include <map>

#include "content/fields.hpp"
#include "core/error.hpp"
#include "sim/documents.hpp"
#include "support/catch.hpp"

namespace throng::sim {
namespace {

using TextsByName = std::map<std::string, std::string>;

std::string tree_that_runs(const std::string& id, const std::string& other) {
  return "<BehaviorTree ID='" + id + "'><SubTree ID='" + other + "'/></BehaviorTree>";
}

/// For each brain, the one that it runs.
TextsByName brains_run(const std::string& main, TextsByName files) {
  files.emplace(stock_brains_name, "");
  const Documents documents = read_documents(main, "w", [&](const std::string& name) {
    if (!files.contains(name)) {
      throw InputError(name + " is missing");
    }
    return files.at(name);
  });
  TextsByName runs;
  content::Diagnostics faults;
  for (const content::Node& document : documents.own) {
    for (const auto& [name, body] : content::read_entries(document.find("brains"), "", faults)) {
      CHECK(runs.emplace(name->text, body->find("tree")->find("run")->find("brain")->text).second);
    }
  }
  faults.throw_if_errors();
  return runs;
}

}  // namespace

TEST_CASE("a tree file is known by its extension, in any case") {
  CHECK(is_tree_file("ai/guard.XML"));
  CHECK(is_tree_file("Game.btproj"));
  CHECK_FALSE(is_tree_file("xml"));
  CHECK_FALSE(is_tree_file("a.xml/world.yaml"));
}

TEST_CASE("the trees of an included or main XML file are brains under their own IDs") {
  const TextsByName files{{"world.yaml", "include: [ai/p.BTPROJ]"},
                          {"ai/p.BTPROJ", "<root><include path='a.tree'/></root>"},
                          {"ai/a.tree", "<root>" + tree_that_runs("A", "idle") + "</root>"}};
  CHECK(brains_run("world.yaml", files) == TextsByName{{"A", "idle"}});
  CHECK(brains_run("ai/p.BTPROJ", files) == TextsByName{{"A", "idle"}});
}

TEST_CASE("a brain's tree file keeps its IDs to itself, and is loaded once") {
  const std::string uses_library =
      "<root><include path='lib.xml'/>" + tree_that_runs("Main", "Lib") + "</root>";
  const TextsByName files{{"world.yaml", "include: ai/more.yaml\nbrains: {Main: {tree: ai/a.xml}}"},
                          {"ai/more.yaml", "brains: {twin: {tree: ./a.xml}, other: {tree: b.xml}}"},
                          {"ai/a.xml", uses_library},
                          {"ai/b.xml", uses_library},
                          {"ai/lib.xml", "<root>" + tree_that_runs("Lib", "idle") + "</root>"}};
  CHECK(brains_run("world.yaml", files) == TextsByName{{"Main", "ai/a.xml#Main"},
                                                       {"twin", "ai/a.xml#Main"},
                                                       {"other", "ai/b.xml#Main"},
                                                       {"ai/a.xml#Main", "ai/a.xml#Lib"},
                                                       {"ai/a.xml#Lib", "idle"},
                                                       {"ai/b.xml#Main", "ai/b.xml#Lib"},
                                                       {"ai/b.xml#Lib", "idle"}});
}

TEST_CASE("a long path still gives a brain a name that fits") {
  const std::string path = std::string(200, 'p') + ".xml";
  CHECK(brains_run("world.yaml", {{"world.yaml", "brains: {b: {tree: " + path + "}}"},
                                  {path, "<root>" + tree_that_runs("A", "idle") + "</root>"}})
            .at("b") == "1#A");
}

TEST_CASE("a brain runs its file's main tree, or is told why there is none") {
  const std::string two = tree_that_runs("A", "idle") + tree_that_runs("B", "idle") + "</root>";
  const auto main_of = [&](const std::string& file) {
    return brains_run("world.yaml", {{"world.yaml", "brains: {b: {tree: t.xml}}"},
                                     {"t.xml", file},
                                     {"two.xml", "<root main_tree_to_execute='B'>" + two}})
        .at("b");
  };
  CHECK(main_of("<root main_tree_to_execute='B'>" + two) == "t.xml#B");
  CHECK(main_of("<root><include path='two.xml'/></root>") == "t.xml#B");
  CHECK(main_of("<root main_tree_to_execute='A'><include path='two.xml'/></root>") == "t.xml#A");
  CHECK_THROWS_WITH(main_of("<root>" + two), contains("w/world.yaml:1:20: 't.xml' has 2 trees"));
  CHECK_THROWS_WITH(main_of("<root/>"), contains("w/world.yaml:1:20: 't.xml' holds no tree"));
  CHECK_THROWS_WITH(main_of("<root main_tree_to_execute='C'>" + two),
                    contains("w/t.xml:1:29: there is no tree named 'C'"));
  CHECK_THROWS_WITH(main_of("<root><include path='t.xml'/></root>"),
                    contains("w/t.xml:1:22: 't.xml' ends up including itself"));
  CHECK_THROWS_WITH(main_of("<root><include path='u.xml'/></root>"),
                    contains("w/t.xml:1:22: u.xml is missing"));
}

}  // namespace throng::sim
