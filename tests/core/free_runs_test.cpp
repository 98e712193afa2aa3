#include "core/free_runs.hpp"

#include <map>

#include "core/random.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

struct Cells : Table {
  Cells() : Table("cells") {}

  Column<std::uint32_t> owner{*this, "owner"};
};

}  // namespace

TEST_CASE("runs never overlap, come clean, and are reused before the table grows") {
  Cells cells;
  FreeRuns free("free");
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  std::vector<std::pair<Row, Row>> held;
  std::map<Row, Row> live;
  std::map<Row, Row> peak;
  for (int round = 0; round < 4000; ++round) {
    if (!held.empty() && random.chance(round / 500 % 2 == 0 ? 0.3F : 0.7F)) {
      std::swap(held[random.below(static_cast<std::uint32_t>(held.size()))], held.back());
      free.give_back(cells, held.back().first, held.back().second);
      --live[held.back().second];
      held.pop_back();
      continue;
    }
    const Row length = 1 + random.below(6);
    const Row first = free.take(cells, length);
    for (Row row = first; row < first + length; ++row) {
      REQUIRE(cells.owner[row] == 0);
      cells.owner.set(row, 1);
    }
    held.emplace_back(first, length);
    peak[length] = std::max(peak[length], ++live[length]);
  }
  Row needed = 0;
  for (const auto& [length, count] : peak) {
    needed += length * count;
  }
  CHECK(cells.rows() == needed);
}

}  // namespace throng::test
