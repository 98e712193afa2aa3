#include "sim/simulation.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "core/error.hpp"

#include "sim/instances.hpp"

namespace throng::sim {

Simulation::Simulation(std::shared_ptr<const Content> content, const SimulationOptions& options)
    : instances_(std::make_unique<Instances>(options)), observer_(options.observer) {
  const std::uint64_t seed = options.seed.value_or(content->seed);
  instances_->start(std::move(content), seed, options.zone);
}

Simulation::Simulation(const std::shared_ptr<const Content>& content,
                       const SimulationOptions& options, const Keyframe& keyframe)
    : instances_(std::make_unique<Instances>(options)), observer_(options.observer) {
  instances_->restore(content, keyframe);
}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

const TickReport& Simulation::step(std::span<const Command> commands) {
  instances_->step(commands, observer_);
  return report();
}

const TickReport& Simulation::report() const {
  return instances_->report();
}

const std::shared_ptr<const Content>& Simulation::content() const {
  return instances_->find("")->content();
}

const Package& Simulation::package() const {
  return *content()->package;
}

std::uint32_t Simulation::tick_rate() const {
  return content()->tick_rate;
}

std::string Simulation::zone() const {
  const ZoneId own = instances_->find("")->state().globals.zone[0];
  return own == ZoneId::none ? "" : content()->zoning[own].name;
}

Correspondence Simulation::correspondence_with(const std::string& zone) const {
  const Neighbours& neighbours = instances_->find("")->state().neighbours;
  const Row row = raw(content()->zoning.require(zone));
  if (row >= neighbours.rows()) {
    return {.status = {zone}};
  }
  return {neighbours.sent[row],
          neighbours.received[row],
          {zone, neighbours.is_up[row] != 0, neighbours.content_key[row]}};
}

std::string Simulation::objection_to(const std::shared_ptr<const Content>& next) const {
  return instances_->objection_to(next);
}

bool Simulation::holds(const mind::Inquiry& condition, Row row) const {
  return instances_->find("")->holds(condition, row);
}

LayerView Simulation::look_at_layer(const std::string& instance, const std::string& name) const {
  const World* world = instances_->find(instance);
  LayerView layer = world != nullptr ? world->look_at_layer(name) : LayerView();
  layer.tick = report().tick;
  layer.instance = instance;
  return layer;
}

const World* Simulation::find_world(const std::string& instance) const {
  return instances_->find(instance);
}

World& Simulation::examine(const std::string& instance) const {
  World* world = instances_->find(instance);
  if (world == nullptr) {
    throw InputError(
        fmt::format("there is no instance named '{}' at tick {}; name none for the main world",
                    instance, raw(report().tick)));
  }
  // That of an idle instance lags.
  world->set_clock(report().tick);
  return *world;
}

void Simulation::set_witness(mind::Witness* witness) {
  instances_->set_witness(witness);
}

Keyframe Simulation::capture() const {
  Keyframe keyframe{report().tick, {}, capture_host()};
  for (const WorldReport& world : report().worlds) {
    keyframe.worlds.push_back({world.instance, capture(world.instance)});
  }
  return keyframe;
}

StateImage Simulation::capture(const std::string& instance) const {
  return instances_->find(instance)->capture();
}

std::shared_ptr<const StateCopy> Simulation::copy(const std::string& instance,
                                                  HugeBlock room) const {
  return instances_->find(instance)->copy(std::move(room));
}

std::size_t Simulation::size_of_copy(const std::string& instance) const {
  return StateCopy::size_of(instances_->find(instance)->state().tables);
}

StateImage Simulation::capture_host() const {
  return {instances_->host().capture()};
}

const WorldReport* TickReport::find(std::string_view instance) const {
  const std::size_t place = place_of(instance);
  return place < worlds.size() && worlds[place].instance == instance ? &worlds[place] : nullptr;
}

std::size_t TickReport::place_of(std::string_view instance) const {
  return std::partition_point(worlds.begin(), worlds.end(),
                              [&](const WorldReport& world) { return world.instance < instance; }) -
         worlds.begin();
}

}  // namespace throng::sim
