#include <random>

#include "cluster/nats_nodes.hpp"
#include "cluster/post.hpp"
#include "cluster/zone_log.hpp"
#include "support/catch.hpp"

namespace throng::test {
namespace {

struct Store {
  NatsNodes nodes;
  cluster::Nats nats{{.urls = nodes.urls()}};
  cluster::Site site{nats, "throng", 1};
};

v1::ZoneEntry entry_of(std::uint64_t timeline) {
  v1::ZoneEntry entry;
  entry.set_timeline(timeline);
  return entry;
}

}  // namespace

TEST_CASE("once another has written to a log, its old writer cannot") {
  const Store store;
  store.site.create(store.site.log("west"));
  cluster::ZoneLog old(store.site, "west");
  cluster::ZoneLog heir(store.site, "west");
  REQUIRE(old.append(entry_of(1)));
  CHECK_FALSE(heir.append(entry_of(2)));
  REQUIRE(heir.next());
  REQUIRE(heir.append(entry_of(2)));
  CHECK_FALSE(old.append(entry_of(1)));
  CHECK(heir.extent().last == 2);
}

TEST_CASE("a write whose answer was lost is made only once") {
  const Store store;
  store.site.create(store.site.log("west"));
  cluster::ZoneLog log(store.site, "west");
  REQUIRE(log.append(entry_of(1)));
  REQUIRE(cluster::ZoneLog(log).append(entry_of(1)));
  CHECK(log.append(entry_of(1)));
  CHECK(log.sequence() == 2);
  CHECK(log.extent().last == 2);
}

TEST_CASE("a message that is no entry is named by its zone and place") {
  const Store store;
  store.site.create(store.site.log("west"));
  store.site.log("west").append("entry", "\xff\xff");
  CHECK_THROWS_WITH(cluster::ZoneLog(store.site, "west").next(),
                    contains("the log of the zone 'west', at message 1"));
}

TEST_CASE("letters that a leader and its heir both post come once, and in turn") {
  const Store store;
  cluster::Mailbox mailbox(store.site, "east", {{"west", 1}},
                           [](const std::string& warning) { throw std::logic_error(warning); });
  for (const auto& [first, last] : {std::pair{1U, 3U}, {2U, 5U}}) {
    std::deque<sim::BorderLetter> letters;
    for (unsigned number = first; number <= last; ++number) {
      letters.push_back({"west", "east", number, Tick{number}});
    }
    cluster::Postbox postbox(store.site, [](const std::string&) {});
    postbox.add(Tick{last}, letters);
    while (postbox.posted() != Tick{last}) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
  std::vector<std::uint64_t> numbers;
  while (numbers.empty() || numbers.back() < 5) {
    for (const sim::BorderLetter& letter : mailbox.take()) {
      numbers.push_back(letter.number);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  CHECK(numbers == std::vector<std::uint64_t>{2, 3, 4, 5});
}

TEST_CASE("a letter that is too large for one message of NATS comes whole") {
  const Store store;
  sim::BorderLetter letter{"west", "east", 1, Tick{1}};
  std::mt19937_64 random(3);
  // They take 2 MB however they are packed, and NATS takes 1 MB.
  std::generate_n(std::back_inserter(letter.wants), 320000,
                  [&] { return EntityId{random() >> 11U}; });
  cluster::Mailbox mailbox(store.site, "east", {{"west", 0}},
                           [](const std::string& warning) { throw std::logic_error(warning); });
  cluster::Postbox postbox(store.site, [](const std::string&) {});
  postbox.add(Tick{1}, {letter});
  std::vector<sim::BorderLetter> letters;
  while ((letters = mailbox.take()).empty()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  CHECK((letters == std::vector{letter}));
}

TEST_CASE("a message never shows the password in a URL") {
  CHECK(cluster::without_secrets("nats://me:p@ss@a:1,tls://b:2,nats://token@c") ==
        "nats://a:1,tls://b:2,nats://c");
}

}  // namespace throng::test
