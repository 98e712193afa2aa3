// Caches fill and buffers grow while a world is young. After that its ticks take no memory.

#include <atomic>
#include <cstdlib>
#include <map>
#include <new>

#include "support/catch.hpp"
#include "support/realm.hpp"

namespace {

std::atomic<std::uint64_t> allocations{0};

[[gnu::noinline]] void* take_counted(std::size_t bytes, std::size_t alignment) {
  ++allocations;
  void* memory = nullptr;
  return posix_memalign(&memory, alignment, std::max<std::size_t>(bytes, 1)) == 0 ? memory
                                                                                  : nullptr;
}

[[gnu::noinline]] void give_back(void* memory) {
  std::free(memory);
}

void* or_throw(void* memory) {
  return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

void* operator new(std::size_t bytes) {
  return or_throw(take_counted(bytes, alignof(std::max_align_t)));
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  return take_counted(bytes, alignof(std::max_align_t));
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
  return or_throw(
      take_counted(bytes, std::max(static_cast<std::size_t>(alignment), sizeof(void*))));
}
void operator delete(void* memory) noexcept {
  give_back(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/) noexcept {
  give_back(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
  give_back(memory);
}
void operator delete(void* memory, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  give_back(memory);
}

namespace throng::test {

TEST_CASE(
    "a busy zone settles into ticks that allocate nothing, through pulls, deaths and respawns") {
  constexpr int wanted_ticks = 400;
  constexpr std::uint64_t last_tick = 8000;
  const Realm realm(1000);
  const std::uint64_t at_first = allocations;
  sim::Simulation simulation(realm.content(), {.threads = GENERATE(1U, 2U)});
  REQUIRE(allocations > at_first);

  // Of the latest ticks that allocated nothing.
  int steady_ticks = 0;
  std::map<EventKind, int> events;
  while (steady_ticks < wanted_ticks && raw(simulation.report().tick) < last_tick) {
    const std::vector<sim::Command> commands = realm.commands(*simulation.report().worlds[0].view);
    const std::uint64_t before = allocations;
    const sim::TickReport& report = simulation.step(commands);
    if (allocations != before) {
      steady_ticks = 0;
      events.clear();
      continue;
    }
    ++steady_ticks;
    for (const Event& event : report.worlds[0].events) {
      ++events[event.kind];
    }
  }
  CHECK(steady_ticks == wanted_ticks);
  for (const EventKind kind : {EventKind::hit, EventKind::engaged, EventKind::evade_began,
                               EventKind::died, EventKind::spawned}) {
    CAPTURE(raw(kind));
    CHECK(events[kind] > 0);
  }
}

}  // namespace throng::test
