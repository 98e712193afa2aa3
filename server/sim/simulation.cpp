#include "sim/simulation.hpp"

#include <algorithm>

#include "content/diagnostics.hpp"
#include "core/error.hpp"
#include "core/hash.hpp"
#include "sim/reload.hpp"
#include "sim/world.hpp"

namespace throng::sim {

Simulation::Simulation(std::shared_ptr<const Content> content, const SimulationOptions& options)
    : pool_(std::make_unique<WorkerPool>(options.threads)), observer_(options.observer) {
  const std::uint64_t seed = options.seed.value_or(content->seed);
  worlds_.push_back(
      std::make_unique<World>(std::move(content), *pool_, report_.worlds.emplace_back()));
  worlds_.front()->allow_shortcuts(options.takes_shortcuts);
  worlds_.front()->populate(seed, 0);
  combine_hashes();
}

Simulation::Simulation(std::shared_ptr<const Content> content, const SimulationOptions& options,
                       const Keyframe& keyframe)
    : pool_(std::make_unique<WorkerPool>(options.threads)), observer_(options.observer) {
  if (keyframe.worlds.size() != 1 || !keyframe.worlds.front().instance.empty()) {
    throw InputError(
        "the keyframe does not hold just the main world; it is damaged, or from a newer version");
  }
  worlds_.push_back(
      std::make_unique<World>(std::move(content), *pool_, report_.worlds.emplace_back()));
  worlds_.front()->allow_shortcuts(options.takes_shortcuts);
  worlds_.front()->restore(keyframe.worlds.front().tables);
  if (worlds_.front()->tick() != keyframe.tick) {
    throw InputError("the keyframe is damaged: its state is of another tick");
  }
  combine_hashes();
}

// A move keeps the pool and each world's report where they are, so the worlds' references hold.
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

const TickReport& Simulation::step(std::span<const Command> commands) {
  report_.results.assign(commands.size(), {});
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const std::string& instance = commands[index].instance;
    if (std::none_of(report_.worlds.begin(), report_.worlds.end(),
                     [&](const WorldReport& world) { return world.instance == instance; })) {
      report_.results[index].refusal =
          content::unknown_name("instance", instance, {}) + ", so leave it out for the main world";
    }
  }
  for (std::size_t world = 0; world < worlds_.size(); ++world) {
    report_.worlds[world].events.clear();
    apply_reloads(world, commands);
    worlds_[world]->step(commands, report_.results, observer_);
  }
  combine_hashes();
  return report_;
}

void Simulation::apply_reloads(std::size_t world, std::span<const Command> commands) {
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const auto* reload = std::get_if<Reload>(&commands[index].action);
    if (reload == nullptr || commands[index].instance != report_.worlds[world].instance) {
      continue;
    }
    const auto prepared = prepare(*reload, worlds_[world]->content());
    report_.results[index].refusal = prepared->refusal;
    if (prepared->to) {
      auto next = std::make_unique<World>(prepared->to, *pool_, report_.worlds[world]);
      next->take_over(*worlds_[world]);
      worlds_[world] = std::move(next);
    }
  }
}

const std::shared_ptr<const Content>& Simulation::content() const {
  return worlds_.front()->content();
}

const Package& Simulation::package() const {
  return *content()->package;
}

std::uint32_t Simulation::tick_rate() const {
  return content()->tick_rate;
}

bool Simulation::holds(const content::Expression& condition, Row row) const {
  return worlds_.front()->holds(condition, row);
}

LayerView Simulation::look_at_layer(const std::string& instance, const std::string& name) const {
  for (std::size_t index = 0; index < worlds_.size(); ++index) {
    if (report_.worlds[index].instance == instance) {
      return worlds_[index]->look_at_layer(name);
    }
  }
  return {};
}

Keyframe Simulation::capture() const {
  Keyframe keyframe{report_.tick, {}};
  for (std::size_t index = 0; index < worlds_.size(); ++index) {
    keyframe.worlds.push_back({report_.worlds[index].instance, worlds_[index]->capture()});
  }
  return keyframe;
}

void Simulation::combine_hashes() {
  report_.tick = worlds_.front()->tick();
  report_.hash = 0;
  for (const WorldReport& world : report_.worlds) {
    for (const TableHash& table : world.table_hashes) {
      report_.hash = combine(report_.hash, table.hash);
    }
  }
}

}  // namespace throng::sim
