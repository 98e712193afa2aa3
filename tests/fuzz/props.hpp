/// The small worlds that targets put their input into.
#pragma once

#include <map>
#include <string>

#include "sim/load.hpp"
#include "sim/simulation.hpp"

namespace throng::fuzz {

/// A file of the project, by its path from the checkout's root.
std::string project_file(std::string_view name);

/// A walled yard whose `world.yaml` has a few NPCs. Its stock brains are two short ones, so that it
/// loads quickly.
const sim::Package& bare_package();

/// The same yard with these files and the real stock brains.
sim::Package package_with(std::map<std::string, std::string> files);

/// Loads it and, unless it is large, makes a few ticks with a player in it, through the rejoin
/// test.
void play(sim::Package package);

/// The busy world of the golden hash with a few NPCs of each kind, and its state in mid-fight.
struct Skirmish {
  sim::LoadedWorld world;
  sim::Keyframe keyframe;
};
const Skirmish& skirmish();

/// For a tick of it.
std::vector<sim::Command> skirmish_commands(std::uint64_t tick);

}  // namespace throng::fuzz
