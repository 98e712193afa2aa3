/// A small world in which every system has work, and a seeded stream of commands for it.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/commands.hpp"
#include "sim/load.hpp"

namespace throng::test {

sim::LoadedWorld busy_world();

/// Some of them name entities that are gone, and are refused. Most name one of the first `npcs`.
std::vector<sim::Command> busy_commands(std::uint64_t tick, std::uint32_t npcs = 1380);

}  // namespace throng::test
