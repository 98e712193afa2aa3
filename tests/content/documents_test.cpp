#include <filesystem>

#include "content/fields.hpp"
#include "content/files.hpp"
#include "content/node.hpp"
#include "core/error.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::content {

TEST_CASE("values know their line and column, in YAML and in JSON") {
  const Node yaml = parse_document("a.yaml", "first: 1\nsecond:\n  - x\n  - [y, z]\n");
  CHECK(yaml.find("second")->items[1].items[1].at.to_string() == "a.yaml:4:9");
  const Node json = parse_document("a.json", "{\n  \"first\": [1, 2]\n}");
  CHECK(json.find("first")->items[1].at.to_string() == "a.json:2:16");
}

TEST_CASE("any kind of line end gives the same places") {
  const std::string end = GENERATE("\n", "\r\n", "\r");
  CHECK(parse_document("a", "x: 1" + end + "y: 2" + end).find("y")->at.to_string() == "a:2:4");
}

TEST_CASE("a merge key brings in what the map does not set itself") {
  const Node root = parse_document("a", "base: &base {hp: 1, speed: 2}\nbig: {<<: *base, hp: 9}");
  CHECK(root.find("big")->find("hp")->text == "9");
  CHECK(root.find("big")->find("speed")->text == "2");
  CHECK(root.find("big")->keys.size() == 2);
}

TEST_CASE("a malformed document is refused with its place") {
  CHECK_THROWS_WITH(parse_document("a", "x: 1\ny: [1, 2\n"),
                    contains("a:3:1: this is not valid YAML"));
  CHECK_THROWS_WITH(parse_document("a", "x: 1\nx: 2"),
                    contains("a:2:1: the key 'x' appears twice"));
  CHECK_THROWS_WITH(parse_document("a", "x: 1\n---\ny: 2"), contains("a second document"));
  CHECK_THROWS_WITH(parse_document("a", "x: &x [*x]"), contains("alias is inside the value"));
  CHECK_THROWS_WITH(parse_document("a", "x: caf\xE9!"), contains("a:1:4: this is not UTF-8"));
  CHECK_THROWS_WITH(parse_document("a", std::string(5000, '[')), contains("nested more than 64"));
  CHECK_THROWS_AS(parse_document("a", ","), InputError);
}

TEST_CASE("aliases that multiply are refused before they fill memory") {
  std::string text = "a0: &a0 " + std::string(100000, 'x') + "\n";
  for (int level = 1; level < 40; ++level) {
    const std::string below = "*a" + std::to_string(level - 1);
    const std::string name = "a" + std::to_string(level);
    text.append(name)
        .append(": &")
        .append(name)
        .append(" [")
        .append(below)
        .append(", ")
        .append(below)
        .append("]\n");
  }
  CHECK_THROWS_WITH(parse_document("a", text), contains("aliases expand to over 256 MiB"));
}

TEST_CASE("fields report every bad value and unknown key together") {
  const Node root = parse_document("a", "speed: .nan\ncount: 1.5\nraduis: 2\nopen: maybe");
  Diagnostics faults;
  {
    Fields fields(root, "a thing", faults);
    fields.number("speed", 1, {0, 10});
    fields.whole_number("count", 1, 0, 5);
    CHECK(fields.number("radius", 0.5F, {0, 10}) == 0.5F);
    fields.flag("open", false);
    fields.required("name");
  }
  CHECK_THROWS_WITH(faults.throw_if_errors(),
                    "a:1:1: a thing needs the key 'name'\n"
                    "a:1:8: speed must be a number from 0 to 10, not '.nan'\n"
                    "a:2:8: count must be a whole number from 0 to 5, not '1.5'\n"
                    "a:3:1: in a thing, there is no key named 'raduis'; did you mean 'radius'?\n"
                    "a:4:7: open must be true or false, not 'maybe'");
}

TEST_CASE("text with a byte-order mark, or in UTF-16, reads as plain UTF-8") {
  using namespace std::string_literals;
  CHECK(decode_text("\xEF\xBB\xBFx") == "x");
  CHECK(decode_text("\xFF\xFEx\0\xE9\0\x3D\xD8\x3A\xDC"s) == "x\u00E9\U0001F43A");
  CHECK(decode_text("\xFE\xFF\0x\x72\xFC"s) == "x\u72FC");
  CHECK(is_utf8("x\u00E9\u72FC\U0001F43A"));
  CHECK_FALSE(is_utf8("\xC0\x80"));
  CHECK_FALSE(is_utf8("\xE7\x8B"));
}

TEST_CASE("a file that cannot be read or written is named, with the cause") {
  const test::ScratchFolder folder;
  CHECK_THROWS_WITH(read_file(folder.path("none")),
                    contains("none: cannot read the file: No such"));
  CHECK_THROWS_WITH(read_file(folder.path("")), contains("Is a directory"));
  CHECK_THROWS_WITH(read_file(folder.write("big", "12345"), 4), contains("over the limit"));
  CHECK_THROWS_AS(write_file(folder.path("none/file"), "x"), InputError);
}

TEST_CASE("writing through a link leaves it a link") {
  const test::ScratchFolder folder;
  std::filesystem::create_symlink(folder.write("real", "old"), folder.path("link"));
  write_file(folder.path("link"), "new");
  CHECK(read_file(folder.path("real")) == "new");
}

}  // namespace throng::content
