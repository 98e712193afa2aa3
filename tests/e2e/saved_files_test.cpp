// One world with a file of every kind, saved in the ways that editors and spreadsheets save.

#include <functional>
#include <map>
#include <regex>

#include "content/files.hpp"
#include "e2e/program.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

using Files = std::map<std::string, std::string>;

Files plain_files() {
  return {
      {"world.yaml",
       "map: yard.obj\n"
       "skills: skills.csv\n"
       "factions: {wild: {hostile: players}}\n"
       "archetypes:\n"
       "  bear:\n"
       "    faction: wild\n"
       "    brain: melee\n"
       "    skills: [maul, swipe]\n"
       "  hare: {brain: hare}\n"
       "brains:\n"
       "  hare: {tree: hare.xml}\n"
       "spawns:\n"
       "  - {archetype: bear, at: [3, 0, 0]}\n"
       "  - {archetype: hare, at: [-9, 0, 0]}\n"},
      {"yard.obj", "v -20 0 -20\nv -20 0 20.5\nv 20 0 20.5\nv 20 0 -20\nf 1 2 3 4\n"},
      {"skills.csv", "id,cooldown,damage,windup\nmaul,1.5,12.5,0.25\nswipe,0.75,3,0.1\n"},
      {"hare.xml",
       "<root BTCPP_format=\"4\">\n"
       "  <BehaviorTree ID=\"Main\">\n"
       "    <Sequence>\n"
       "      <wait seconds=\"0.5\"/>\n"
       "      <wander radius=\"4.5\"/>\n"
       "    </Sequence>\n"
       "  </BehaviorTree>\n"
       "</root>\n"},
      {"raid.jsonl",
       R"({"tick": 1, "setActor": {"key": "ann", "faction": "players", "hp": 500, "position": {"x": 0.5}}})"
       "\n"
       R"({"tick": 30, "setActor": {"key": "ann", "position": {"x": 1.5}}})"
       "\n"}};
}

Outcome play(const Files& files, const std::string& in = "", const Launch& launch = {}) {
  const ScratchFolder folder;
  Arguments arguments{"run", "--ticks", "80", "--json", "--inputs", "", ""};
  for (const auto& [name, bytes] : files) {
    const std::string path = folder.write(in + name, bytes);
    arguments[5] = name.starts_with("raid") ? path : arguments[5];
    arguments[6] = name.starts_with("world") ? path : arguments[6];
  }
  return run_throng(arguments, launch);
}

/// Or else the error.
std::string hash_of(const Outcome& outcome) {
  return outcome.code == 0 ? Json(outcome.out).text("hash") : outcome.err;
}

const std::string& plain_hash() {
  static const std::string hash = Json(play(plain_files()).out).text("hash");
  return hash;
}

std::string swapped(const std::string& text, const char* pattern, const char* by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

Files with(const std::string& name, const char* pattern, const char* by) {
  Files files = plain_files();
  REQUIRE(std::regex_search(files.at(name), std::regex(pattern)));
  files.at(name) = swapped(files.at(name), pattern, by);
  return files;
}

/// Of ASCII.
std::string as_utf16(const std::string& text, bool is_big_endian) {
  std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char letter : text) {
    bytes.append({is_big_endian ? '\0' : letter, is_big_endian ? letter : '\0'});
  }
  return bytes;
}

}  // namespace

TEST_CASE("each file of the sample has a say in its hash") {
  for (const Files& files : {with("yard.obj", "20\\.5", "2"), with("skills.csv", "12\\.5", "12"),
                             with("hare.xml", "4\\.5", "4"), with("raid.jsonl", "1\\.5", "1")}) {
    CHECK(Json(play(files).out).text("hash") != plain_hash());
  }
}

TEST_CASE("every kind of file gives the same run in any encoding, and with any line ends") {
  using Saving = std::function<std::string(const std::string&)>;
  const std::map<std::string, Saving> savings{
      {"byte-order mark", [](const std::string& text) { return "\xEF\xBB\xBF" + text; }},
      {"CRLF", [](const std::string& text) { return swapped(text, "\n", "\r\n"); }},
      {"CR", [](const std::string& text) { return swapped(text, "\n", "\r"); }},
      {"UTF-16 LE",
       [](const std::string& text) { return as_utf16(swapped(text, "\n", "\r\n"), false); }},
      {"UTF-16 BE", [](const std::string& text) { return as_utf16(text, true); }},
      {"UTF-16 LE, unmarked",
       [](const std::string& text) { return as_utf16(text, false).substr(2); }},
      {"UTF-16 BE, unmarked",
       [](const std::string& text) { return as_utf16(text, true).substr(2); }},
      {"joined from marked files",
       [](const std::string& text) { return swapped(text, "\n", "\n\xEF\xBB\xBF"); }},
      {"Ctrl-Z", [](const std::string& text) { return text + '\x1A'; }},
      {"trailing spaces", [](const std::string& text) { return swapped(text, "\n", " \t \n"); }},
      {"blank lines", [](const std::string& text) { return swapped(text, "\n", "\n\n"); }},
      {"no last line end",
       [](const std::string& text) { return text.substr(0, text.size() - 1); }}};
  for (const auto& [how, save] : savings) {
    Files files = plain_files();
    for (auto& [name, text] : files) {
      text = save(text);
    }
    CAPTURE(how);
    CHECK(hash_of(play(files)) == plain_hash());
  }
}

TEST_CASE("names and paths may be in any script, and extensions in capitals") {
  const Files plain = plain_files();
  std::string world = swapped(plain.at("world.yaml"), "yard\\.obj", "Hof ß.OBJ");
  world = swapped(swapped(world, "skills\\.csv", "技能.CSV"), "hare\\.xml", "заяц.XML");
  const Files files{{"world.YAML", swapped(swapped(world, "bear", "bär"), "maul", "mêlée")},
                    {"Hof ß.OBJ", plain.at("yard.obj")},
                    {"技能.CSV", swapped(plain.at("skills.csv"), "maul", "mêlée")},
                    {"заяц.XML", plain.at("hare.xml")},
                    {"raid é.JSONL", plain.at("raid.jsonl")}};
  CHECK(hash_of(play(files, "Мои миры/")) == plain_hash());
}

TEST_CASE("a scenario is found, and a chart's format is known, by an extension in capitals") {
  const ScratchFolder folder;
  const std::string world = folder.path("den/world.yaml");
  run_for_json({"init", folder.path("den")});
  folder.write("den/MORE.TEST.YAML", "not a scenario");
  CHECK_THAT(run_throng({"test", folder.path("den")}).err, contains("MORE.TEST.YAML:1:"));
  REQUIRE(run_throng({"graph", world, "-o", folder.path("CHART.DOT")}).code == 0);
  CHECK_THAT(content::read_file(folder.path("CHART.DOT")), contains("digraph"));
}

TEST_CASE("a bake whose picture cannot be written leaves the old navmesh") {
  const ScratchFolder folder;
  const std::string old = folder.write("yard.nav", "old");
  CHECK(run_throng({"bake", folder.write("yard.obj", plain_files().at("yard.obj")), "-o", old,
                    "--png", folder.path("none/yard.png")})
            .code == 2);
  CHECK(content::read_file(old) == "old");
}

TEST_CASE("a table of skills may be as a spreadsheet of any country saves it") {
  Files files = plain_files();
  files.at("skills.csv") =
      GENERATE("ID;Cooldown;DAMAGE;Windup\nmaul;1,5;12,5;0,25\nswipe;0,75;3;0,1\n",
               "Skills of the bear,,,\n,,,\nid,cooldown,damage,windup\n,,,\n"
               "maul,\"1,5\",\"12,5\",25%\n\nswipe,0.75,3,0.1\n,,,\n",
               "sep=;\nid;cooldown;damage;windup;\nmaul;1.5;12.5;0.25;\nswipe;0.75;3.0e0;0.1;\n",
               "id,#,cooldown,damage,windup,#,notes,notes\n"
               "maul\xC2\xA0,a,1.500,12.5,0.25,b,c,d\nswipe,,0.75,3,0.1\n",
               "id\tcooldown\tdamage\twindup\nmaul\t1,5\t12,5\t0,25\nswipe\t0,75\t3\t0,1\n");
  CAPTURE(files.at("skills.csv"));
  CHECK(hash_of(play(files)) == plain_hash());
}

TEST_CASE("an OBJ may have negative indices, colours, tabs and continued lines") {
  Files files = plain_files();
  files.at("yard.obj") =
      "v\t-20\t0\t-20 1 0 0\nv -20 0 \\\n 20.5 0 1 0\nv 20 0 20.5 0 0 1\nv 2e1 0 -20 1 1 1\n"
      "f -4/1/1 -3//1 \\\r\n-2/1 -1\n";
  CHECK(hash_of(play(files)) == plain_hash());
}

TEST_CASE("a locale with decimal commas and a dotless i changes nothing") {
  const ScratchFolder locales;
  REQUIRE(run_throng({"-i", "tr_TR", "-f", "UTF-8", locales.path("tr_TR.UTF-8")},
                     {.program = "/usr/bin/localedef"})
              .code == 0);
  Launch turkish{{"LOCPATH=" + locales.path(""), "LC_ALL=tr_TR.UTF-8"}};
  CHECK(hash_of(play(with("skills.csv", "id,", "ID,"), "", turkish)) == plain_hash());
  turkish.program = "/usr/bin/printf";
  CHECK(run_throng({"%.1f", "2"}, turkish).out == "2,0");
}

TEST_CASE("a key that is unknown or given twice, or a number that is ambiguous, is named") {
  struct Fault {
    const char* file;
    const char* pattern;
    const char* by;
    const char* place;
    const char* cause;
  };
  for (const Fault& fault : std::initializer_list<Fault>{
           {"world.yaml", "brain: melee", "brian: melee", ":7:", "brian"},
           {"world.yaml", "brain: melee", "faction: wild", ":7:", "twice"},
           {"skills.csv", "windup", "wind", ":1:", "wind"},
           {"skills.csv", "windup", "Damage", ":1:", "two columns"},
           {"skills.csv", "swipe", "maul", ":3:", "maul"},
           {"skills.csv", "12\\.5", "\"1,250\"", ":2:", "thousands"},
           {"skills.csv", "1\\.5,12\\.5", "1.500,\"12,5\"", ":2:", "'1.500' could be thousands"},
           {"skills.csv", "^[^]*", "id;damage\nmaul;1.500\nswipe;3", ":2:", "thousands"},
           {"skills.csv", "12\\.5", "150%", ":2:", "a share of"},
           {"skills.csv", "^[^]*", "name,id\n#1,maul\n,swipe", ":2:", "a comment or a skill"},
           {"hare.xml", "<root ", "<root main_tree=\"Main\" ", ":1:", "main_tree_to_execute"},
           {"hare.xml", "ID=", "Id=", ":2:", "attribute named 'Id'"},
           {"hare.xml", "radius=", "radios=", ":5:", "radios"},
           {"hare.xml", "radius=", "radius=\"1\" radius=", ":5:", "twice"},
           {"yard.obj", "20\\.5", "20,5", ":2:", "20,5"},
           {"raid.jsonl", "\"hp\"", "\"hq\"", ":1", "hq"},
           {"raid.jsonl", "\"hp\": 500", R"("hp": 500, "hp": 5)", ":1", "twice"},
           {"raid.jsonl", "\"setActor\"", R"("set_actor": {}, "setActor")", ":1", "twice"},
           {"raid.jsonl", "\"x\": 1", R"("x": 2, "x": 1)", ":2", "twice"},
           {"raid.jsonl", "\"tick\": 30", R"("tick": 30, "tick": 31)", ":2", "twice"}}) {
    CAPTURE(fault.by);
    const Outcome outcome = play(with(fault.file, fault.pattern, fault.by));
    CHECK(outcome.code == 2);
    CHECK_THAT(outcome.err,
               contains(fault.file + std::string(fault.place)) && contains(fault.cause));
  }
}

}  // namespace throng::test
