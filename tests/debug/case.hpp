/// A world that a test writes, and a log of it under scripted inputs.
#pragma once

#include <functional>
#include <string>

#include "content/files.hpp"
#include "debug/explain.hpp"
#include "debug/inspection.hpp"
#include "replay/recorder.hpp"
#include "replay/small_world.hpp"
#include "support/catch.hpp"
#include "throng/v1/requests.pb.h"
#include "wire/command_lines.hpp"

namespace throng::test {

struct Case {
  /// `world` lacks its map, which takes the first line. `inputs` are the lines of an input file.
  Case(const std::string& world, const std::string& inputs, std::uint64_t ticks,
       std::uint64_t keyframe_every = 50) {
    folder.write("yard.obj", yard_obj);
    const sim::LoadedWorld loaded =
        sim::load_world(folder.write("world.yaml", "map: yard.obj" + world), {.threads = 1});
    sim::Simulation simulation(loaded.content, {});
    replay::Recorder recorder(replay::File(path, replay::File::Access::replace),
                              replay::make_header(simulation, 20, 1), simulation, keyframe_every);
    const std::vector<wire::CommandLine> lines = wire::parse_command_lines(inputs, "inputs");
    for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
      replay::TickInputs due;
      for (const wire::CommandLine& line : lines) {
        if (line.tick == Tick{tick}) {
          due.commands.push_back(line.command);
        }
      }
      for (const sim::CommandResult& result : recorder.step(simulation, due).results) {
        REQUIRE(result.refusal.empty());
      }
    }
    recorder.close(simulation);
    archive.emplace(path);
    playback.emplace(*archive);
  }

  v1::Explanation why(const std::string& key, std::uint64_t tick, float seconds = 30) {
    v1::Explanation explanation;
    debug::explain(*playback, {"", {.key = key}, Tick{tick}, seconds}, explanation);
    REQUIRE(playback->caveat().empty());
    return explanation;
  }

  v1::Portrait portrait(const std::string& key, std::uint64_t tick) {
    playback->seek(Tick{tick});
    v1::Inspection inspection;
    debug::inspect(playback->simulation(), "", sim::EntityRef{.key = key}, inspection);
    return inspection.portrait();
  }

  /// Such as `world.yaml:7:`, for the first line of the world that holds the text.
  std::string line_of(const std::string& text) const {
    const std::string world = content::read_file(folder.path("world.yaml"));
    REQUIRE(world.find(text) != std::string::npos);
    const std::string_view before = std::string_view(world).substr(0, world.find(text));
    return "world.yaml:" + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) + ":";
  }

  ScratchFolder folder;
  std::string path = folder.path("case.log");
  std::optional<replay::Archive> archive;
  std::optional<replay::Playback> playback;
};

/// Empty if there is none.
inline std::string value_in(const google::protobuf::RepeatedPtrField<v1::Reading>& readings,
                            const std::string& name) {
  for (const v1::Reading& reading : readings) {
    if (reading.name() == name) {
      return reading.value();
    }
  }
  return "";
}

}  // namespace throng::test
