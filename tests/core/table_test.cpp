#include "core/table.hpp"

#include <set>
#include <tuple>

#include "core/row_set.hpp"
#include "core/sealer.hpp"
#include "core/sparse_column.hpp"
#include "core/state_copy.hpp"
#include "core/worker_pool.hpp"
#include "support/property.hpp"

namespace throng {
namespace {

struct Crates : Table {
  Crates() : Table("crates") {}
  Column<Vec3> place{*this, "place"};
  Column<std::uint16_t> apples{*this, "apples", 5};
  Column<Text<8>> label{*this, "label"};
};

struct SparseCrates : Table {
  SparseCrates() : Table("crates") {}
  SparseColumn<Vec3> place{*this, "place"};
  SparseColumn<std::uint16_t> apples{*this, "apples", 5};
  SparseColumn<Text<8>> label{*this, "label"};
};

/// A later version of Crates: reordered, with one field dropped and one added.
struct LaterCrates : Table {
  LaterCrates() : Table("crates") {}
  Column<float> mass{*this, "mass", 2.5F};
  Column<std::uint16_t> apples{*this, "apples"};
  Column<Vec3> place{*this, "place"};
};

}  // namespace

TEST_CASE("after any edits, a table's hash and its mirror are those of a fresh copy") {
  using Step = std::tuple<std::uint8_t, std::uint16_t>;
  test::check_property([](const std::vector<Step>& steps) {
    WorkerPool pool(1);
    Crates crates;
    Crates mirror;
    for (const auto& [kind, number] : steps) {
      if (kind % 5 == 0 || crates.rows() == 0) {
        crates.resize(number % 300);
      } else if (kind % 5 == 1) {
        Sealer().seal(crates, pool);
      } else if (kind % 5 == 2) {
        Sealer().seal(crates, pool);
        mirror.mirror(crates);
      } else {
        crates.apples.set(number % crates.rows(), kind);
      }
    }
    Crates fresh;
    fresh.restore(crates.capture());
    RC_ASSERT(Sealer().seal(crates, pool) == Sealer().seal(fresh, pool));
    mirror.mirror(crates);
    RC_ASSERT(!first_difference({mirror.capture()}, {crates.capture()}).has_value());
  });
}

TEST_CASE("after any edits, sparse columns hold, hash and mirror as dense ones do") {
  using Step = std::tuple<std::uint8_t, std::uint16_t>;
  test::check_property([](const std::vector<Step>& steps) {
    WorkerPool pool(1);
    Crates dense;
    SparseCrates sparse;
    SparseCrates mirror;
    const auto apply = [&](auto& crates, std::uint8_t kind, std::uint16_t number) {
      if (kind % 5 == 0 || crates.rows() == 0) {
        crates.resize(number % 300);
      } else if (kind % 5 == 1) {
        crates.reset_row(number % crates.rows());
      } else if (kind % 5 == 2) {
        crates.copy_row(number % crates.rows(), crates, kind % crates.rows());
      } else {
        crates.apples.set(number % crates.rows(), 4 + kind % 3);
      }
    };
    for (const auto& [kind, number] : steps) {
      apply(dense, kind, number);
      apply(sparse, kind, number);
      if (number % 2 == 0) {
        RC_ASSERT(Sealer().seal(sparse, pool) == Sealer().seal(dense, pool));
        mirror.mirror(sparse);
        RC_ASSERT(mirror.capture() == dense.capture());
      }
    }
  });
}

TEST_CASE("large tables that are sealed together on two threads hash as each would afresh") {
  constexpr Row rows = 150001;
  WorkerPool pool(2);
  Sealer sealer;
  Crates dense;
  SparseCrates sparse;
  const std::array<Table*, 2> tables{&dense, &sparse};
  for (const Row count : {rows, rows / 2, rows}) {
    dense.resize(count);
    sparse.resize(count);
    sealer.seal(tables, pool);
    for (Row row = count - 1; row > 1000; row -= 997) {
      dense.apples.set(row, static_cast<std::uint16_t>(count));
      sparse.apples.set(row, static_cast<std::uint16_t>(count));
    }
    const std::uint64_t before = dense.hash();
    sealer.seal(tables, pool);
    Crates fresh;
    fresh.restore(dense.capture());
    WorkerPool alone(1);
    CHECK(dense.hash() != before);
    CHECK(dense.hash() == Sealer().seal(fresh, alone));
    CHECK(sparse.hash() == dense.hash());
  }
}

TEST_CASE("a quick copy develops into the tables as they were, whatever room it is given") {
  test::check_property(
      [](std::uint16_t rows, const std::vector<std::uint16_t>& edits, std::uint16_t room) {
        WorkerPool pool(2);
        Crates dense;
        SparseCrates sparse;
        const std::array<Table*, 2> tables{&sparse, &dense};
        dense.resize(rows % 200);
        sparse.resize(rows % 3000 + 1);
        for (const std::uint16_t edit : edits) {
          sparse.apples.set(edit % sparse.rows(), edit);
        }
        const StateImage expected{sparse.capture(), dense.capture()};
        const StateCopy copy(tables, pool, HugeBlock(room));
        sparse.apples.set(0, static_cast<std::uint16_t>(sparse.apples[0] + 1));
        dense.resize(0);
        RC_ASSERT(copy.develop() == expected);
      });
}

TEST_CASE("a quick copy takes no room for blank chunks") {
  SparseCrates sparse;
  sparse.resize(100000);
  sparse.place.set(70000, {1, 2, 3});
  CHECK(StateCopy::size_of(std::array<Table*, 1>{&sparse}) ==
        rows_per_chunk * (2 * sizeof(Vec3) + sizeof(std::uint16_t) + sizeof(Text<8>)));
}

TEST_CASE("a set of rows lists what a plain set would, and its jobs share that out") {
  test::check_property([](const std::vector<std::uint16_t>& steps) {
    RowSet rows;
    std::set<Row> plain;
    for (const Row step : steps) {
      if (plain.erase(step % 5000) > 0) {
        rows.erase(step % 5000);
      } else {
        plain.insert(step % 5000);
        rows.insert(step % 5000);
      }
      if (step % 3 == 0) {
        rows.refresh();
      }
    }
    rows.refresh();
    WorkerPool pool(1);
    std::vector<Row> shared;
    rows.for_jobs(pool, [&](std::span<const RowBlock> job) {
      for (const RowBlock block : job) {
        for (const Row row : block) {
          shared.push_back(row);
        }
      }
    });
    RC_ASSERT(shared == std::vector<Row>(plain.begin(), plain.end()));
    RC_ASSERT(shared == std::vector<Row>(rows.begin(), rows.end()));
  });
}

TEST_CASE("the hash tells where a value is, and returns when the value does") {
  WorkerPool pool(2);
  Crates crates;
  crates.resize(10000);
  const std::uint64_t untouched = Sealer().seal(crates, pool);
  crates.apples.set(3, 9);
  const std::uint64_t in_first_chunk = Sealer().seal(crates, pool);
  crates.apples.set(3, 5);
  CHECK(Sealer().seal(crates, pool) == untouched);
  crates.apples.set(3 + rows_per_chunk, 9);
  CHECK(in_first_chunk != untouched);
  CHECK(Sealer().seal(crates, pool) != in_first_chunk);
}

TEST_CASE("a mirror copies only the chunks that changed") {
  WorkerPool pool(1);
  Crates crates;
  Crates mirror;
  crates.resize(2 * rows_per_chunk);
  Sealer().seal(crates, pool);
  mirror.mirror(crates);

  mirror.apples.set(0, 77);  // a tell-tale, which a copy of the first chunk would overwrite
  crates.apples.set(rows_per_chunk, 1);
  Sealer().seal(crates, pool);
  mirror.mirror(crates);
  CHECK(mirror.apples[0] == 77);
  CHECK(mirror.apples[rows_per_chunk] == 1);
}

TEST_CASE("an image loads by field name, with initial values for new fields") {
  Crates crates;
  crates.resize(2);
  crates.apples.set(1, 12);
  crates.place.set(1, {1, 2, 3});
  LaterCrates later;
  later.restore(crates.capture());
  CHECK(later.apples[1] == 12);
  CHECK(later.place[1] == Vec3{1, 2, 3});
  CHECK(later.mass[1] == 2.5F);
}

TEST_CASE("a damaged image is refused by table and field") {
  Crates crates;
  crates.resize(2);
  TableImage image = crates.capture();
  image.fields[1].bytes.pop_back();
  CHECK_THROWS_WITH(crates.restore(image), contains("crates.apples does not hold 2 values"));
  image.fields[1] = {"apples", {Scalar::u8, 1}, "ab"};
  CHECK_THROWS_WITH(crates.restore(image), contains("crates.apples as another type"));
}

TEST_CASE("diff names the lowest row that differs, with both values") {
  Crates crates;
  crates.resize(100);
  const StateImage before{crates.capture()};
  CHECK_FALSE(first_difference(before, before));
  crates.place.set(90, {0, 1.5F, 0});
  crates.apples.set(70, 6);
  CHECK(describe(first_difference(before, {crates.capture()}).value()) ==
        "crates.apples, row 70: 5 against 6");
  crates.resize(99);
  CHECK(describe(first_difference(before, {crates.capture()}).value()) ==
        "crates: 100 rows against 99 rows");
}

TEST_CASE("inspect shows every field of a row") {
  Crates crates;
  crates.resize(1);
  crates.place.set(0, {0.1F, -2, 3});
  crates.label.set(0, Text<8>::from("cider"));
  std::string shown;
  for (const FieldValue& value : inspect(crates.capture(), 0)) {
    shown += value.field + "=" + value.value + " ";
  }
  CHECK(shown == "place=[0.1, -2, 3] apples=5 label=\"cider\" ");
}

TEST_CASE("a freed row is reused, with its initial values") {
  Crates crates;
  FreeRows free("free_crates");
  const Row first = free.take(crates);
  CHECK(free.take(crates) == 1);
  crates.apples.set(first, 0);
  free.give_back(crates, first);
  CHECK(free.take(crates) == first);
  CHECK(crates.apples[first] == 5);
  CHECK(free.take(crates) == 2);
}

}  // namespace throng
