#include "scenario/excerpt.hpp"

#include <fmt/core.h>

#include "core/error.hpp"
#include "replay/archive.hpp"
#include "replay/verify.hpp"

namespace throng::scenario {
namespace {

void add_keys(const sim::Command& command, Excerpt& excerpt) {
  if (const auto* actor = std::get_if<sim::SetActor>(&command.action);
      actor != nullptr && actor->actor.key && !excerpt.keys.contains(*actor->actor.key)) {
    excerpt.keys.emplace(*actor->actor.key, "");
  }
  if (const auto* spawn = std::get_if<sim::Spawn>(&command.action);
      spawn != nullptr && spawn->key) {
    excerpt.keys.emplace(*spawn->key, spawn->archetype);
  }
}

Excerpt read_whole(const std::string& path) {
  const replay::Archive archive(path);
  if (!archive.damage().empty()) {
    throw InputError(archive.damage().front().message + "; cut the ticks again");
  }
  const replay::LogReader& first = archive.stretches().front();
  Excerpt excerpt{replay::load_logged_world(first, archive.first_tick()), first.header().seed,
                  first.keyframe(0).state};
  const sim::Simulation simulation(excerpt.world.content, {}, excerpt.start);
  const sim::View& view = *simulation.report().worlds.front().view;
  for (Row row = 0; row < view.entities.rows(); ++row) {
    if (const std::string_view key = key_of(view.entities, view.keys, row); !key.empty()) {
      excerpt.keys.emplace(key, view.names->of(view.entities.archetype[row]));
    }
  }
  archive.read(archive.first_tick(), archive.last_tick(), [&](const replay::LoggedTick& logged) {
    excerpt.inputs.push_back(logged.inputs.commands);
    for (const sim::Command& command : logged.inputs.commands) {
      add_keys(command, excerpt);
    }
  });
  return excerpt;
}

}  // namespace

Excerpt read_excerpt(const std::string& path, const content::Location& named_at) {
  try {
    return read_whole(path);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", named_at.to_string(), error.what()));
  }
}

}  // namespace throng::scenario
