#include <algorithm>
#include <vector>

#include "core/huge_pages.hpp"
#include "core/moment.hpp"
#include "core/row_block.hpp"
#include "support/catch.hpp"

namespace throng {

TEST_CASE("arrays in huge pages keep their values while others come, grow and go") {
  RandomStream random(1, EntityId::none, Tick{}, Purpose::test);
  std::vector<HugeVector<std::uint32_t>> arrays(24);
  for (int round = 0; round < 300; ++round) {
    const auto place = static_cast<std::uint32_t>(random.between(0, 23.9F));
    const float most = random.chance(0.03F) ? 1e7F : 5e5F;
    REQUIRE(std::all_of(arrays[place].begin(), arrays[place].end(),
                        [&](std::uint32_t value) { return value == place + 1; }));
    resize_tightly(arrays[place], static_cast<std::size_t>(random.between(1, most)), place + 1);
    arrays[place].shrink_to_fit();
    REQUIRE(reinterpret_cast<std::uintptr_t>(arrays[place].data()) % 64 == 0);
  }
}

TEMPLATE_TEST_CASE("picking rows by their bits finds what a plain loop does", "", std::uint8_t,
                   std::uint16_t) {
  RandomStream random(2, EntityId::none, Tick{}, Purpose::test);
  const auto draw = [&] {
    return static_cast<TestType>(random.between(0, 65535.9F) *
                                 (sizeof(TestType) == 1 ? 0x1p-8F : 1));
  };
  for (int round = 0; round < 200; ++round) {
    std::array<TestType, 64> values{};
    const auto any =
        round % 2 == 0 ? draw() : static_cast<TestType>(1U << (round / 2 % (8 * sizeof(TestType))));
    std::uint64_t expected = 0;
    for (std::size_t place = 0; place < values.size(); ++place) {
      values[place] = random.chance(0.5F) ? draw() : TestType{0};
      expected |= std::uint64_t{(values[place] & any) != 0} << place;
    }
    REQUIRE(pick_with_bits(values.data(), any) == expected);
  }
}

TEST_CASE("a rota gives the same rows by the block as one by one") {
  const float period_s = GENERATE(0.0F, 0.2F, 2.0F, 4.0F, 30.0F);
  for (std::uint64_t tick = 0; tick < 600; tick += 7) {
    const Rota rota({Tick{tick}}, period_s);
    for (Row row = 0; row < 640; ++row) {
      const Row first = row / 64 * 64;
      const RowBlock due{first, rota.due_among(first)};
      REQUIRE(due.has(row) == rota.is_due(row));
    }
  }
}

}  // namespace throng
