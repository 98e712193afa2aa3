#include "nav/graphs/scenario_file.hpp"

#include "support/catch.hpp"

namespace throng::nav {

TEST_CASE("scenario rows are read with any separators and line ends, with or without a version") {
  const std::string start = GENERATE("", "version 1\n", "\xEF\xBB\xBFversion 1.0\r\n\r");
  const auto rows = parse_scenarios("q.scen", start +
                                                  "0\tmy maps/old town.map\t30\t20\t1\t2\t3\t4\t"
                                                  "2.82843\r\n\n7  a.map 5 6 5 6 0 0 8");
  REQUIRE(rows.size() == 2);
  CHECK(rows[0].start == Cell{1, 2});
  CHECK(rows[0].goal == Cell{3, 4});
  CHECK(rows[0].map_width == 30);
  CHECK(rows[0].map_height == 20);
  CHECK(rows[0].length == 2.82843);
  CHECK(rows[1].start == Cell{5, 6});
  CHECK(rows[1].line == rows[0].line + 2);
}

TEST_CASE("a bad scenario row is refused with its line and the cause") {
  const auto refuses = [](const std::string& row, const std::string& cause) {
    CHECK_THROWS_WITH(parse_scenarios("q.scen", "version 1\r\n\r" + row),
                      contains("q.scen:3: " + cause));
  };
  refuses("0 a.map 5 5 1 1 2 2", "a row needs 9 fields, and this has 8");
  refuses("x a.map 5 5 1 1 2 2 1", "the bucket must be a whole number");
  refuses("0 a.map 0 5 1 1 2 2 1", "the map's width must be");
  refuses("0 a.map 5 9 6 1 2 2 1", "the start's x must be a whole number from 0 to 5, not '6'");
  refuses("0 a.map 5 5 1 1 2 2.5 1", "the goal's y must be");
  refuses("0 a.map 5 5 1 99999999999999999999 2 2 1", "the start's y must be");
  refuses("0 a.map 5 5 1 1 2 2 nan", "the length must be");
  refuses("version 2", "only version 1");
}

}  // namespace throng::nav
