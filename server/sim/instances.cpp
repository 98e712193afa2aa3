#include "sim/instances.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/hash.hpp"
#include "sim/refusal.hpp"
#include "sim/reload.hpp"

namespace throng::sim {
namespace {

/// Null if the world file names no such world.
std::shared_ptr<const Content> content_of(const std::shared_ptr<const Content>& main,
                                          const std::string& made_from) {
  const auto found = main->instances.find(made_from);
  return made_from.empty() ? main : found != main->instances.end() ? found->second : nullptr;
}

}  // namespace

std::string no_such_instance(const std::string& name) {
  return fmt::format("there is no instance named '{}'; create it, or name none for the main world",
                     name);
}

void Instances::start(std::shared_ptr<const Content> content, std::uint64_t seed,
                      const std::string& zone) {
  const ZoneId own = zone.empty() ? ZoneId::none : content->zoning.require(zone);
  host_.last_id.set(0, EntityId{id_base(own) + main_world_ids});
  Slot& main = insert("");
  main.world = make_world(main, std::move(content));
  main.world->populate({.seed = seed, .is_main = true, .zone = own});
  close(0);
  seal();
}

void Instances::restore(const std::shared_ptr<const Content>& content, const Keyframe& keyframe) {
  const auto require = [](bool is_met, std::string_view cause) {
    if (!is_met) {
      throw InputError(fmt::format("the keyframe is damaged: {}", cause));
    }
  };
  for (const TableImage& table : keyframe.tables) {
    if (table.name == host_.name()) {
      host_.restore(table);
    }
  }
  require(host_.rows() == 1 && host_.tick[0] == keyframe.tick, "its state is of another tick");
  require(!keyframe.worlds.empty() && keyframe.worlds.front().instance.empty(),
          "it lacks the main world");
  for (const WorldImage& image : keyframe.worlds) {
    require(report_.place_of(image.instance) == slots_.size(), "its worlds are out of order");
    const std::shared_ptr<const Content> own = content_of(content, made_from(image.tables));
    require(own != nullptr && (own == content || !image.instance.empty()),
            "an instance is of a world that the world file does not name");
    Slot& slot = insert(image.instance);
    slot.world = make_world(slot, own);
    slot.world->restore(image.tables, keyframe.tick);
    close(slots_.size() - 1);
  }
  seal();
}

void Instances::step(std::span<const Command> commands, const PhaseObserver& observer) {
  for (std::size_t place = 0; place < slots_.size(); ++place) {
    if (WorldReport& world = report_.worlds[place]; std::exchange(world.has_stepped, false)) {
      slots_[place].world->clear_events(world.events);
    }
  }
  report_.ended.clear();
  report_.results.assign(commands.size(), {});
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (const auto* command = std::get_if<Reload>(&commands[index].action)) {
      report_.results[index].refusal =
          commands[index].instance.empty()
              ? reload(*command)
              : "a reload is of the world file with all its instances; leave the instance out";
    }
  }
  const Tick now = report_.tick + 1;
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (!std::holds_alternative<Reload>(commands[index].action)) {
      report_.results[index] = apply(commands[index]);
    }
  }
  if (observer) {
    observer(Phase::inputs);
  }
  for (std::size_t place = 0; place < slots_.size(); ++place) {
    if (slots_[place].is_open || slots_[place].idle_until <= now) {
      open(place).world->step(now, observer);
      close(place);
    }
  }
  report_.letters = slots_.front().world->take_letters();
  host_.tick.set(0, now);
  seal();
}

void Instances::set_witness(mind::Witness* witness) {
  if (std::exchange(witness_, witness) != witness) {
    for (const Slot& slot : slots_) {
      slot.world->set_witness(witness);
    }
  }
}

World* Instances::find(const std::string& name) const {
  return report_.find(name) != nullptr ? slots_[report_.place_of(name)].world.get() : nullptr;
}

Instances::Slot& Instances::insert(const std::string& name) {
  const auto place = static_cast<std::ptrdiff_t>(report_.place_of(name));
  report_.worlds.insert(report_.worlds.begin() + place, {name});
  slots_.emplace(slots_.begin() + place)->draft->instance = name;
  return open(place);
}

std::unique_ptr<World> Instances::make_world(Slot& slot, std::shared_ptr<const Content> content) {
  auto world = std::make_unique<World>(std::move(content), pool_, host_, *slot.draft);
  world->allow_shortcuts(takes_shortcuts_);
  world->set_witness(witness_);
  return world;
}

Instances::Slot& Instances::open(std::size_t place) {
  Slot& slot = slots_[place];
  if (!std::exchange(slot.is_open, true)) {
    std::swap(*slot.draft, report_.worlds[place]);
  }
  return slot;
}

void Instances::close(std::size_t place) {
  Slot& slot = slots_[place];
  std::uint64_t hash = hash_bytes(slot.draft->instance);
  for (const TableHash& table : slot.draft->table_hashes) {
    hash = combine(hash, table.hash);
  }
  // One tick that changes nothing shows that no budget or counter is still running down.
  const bool may_idle = takes_shortcuts_ && place > 0 && hash == slot.hash;
  slot.idle_until = may_idle ? slot.world->next_due() : Tick{};
  slot.hash = slot.draft->hash = hash;
  slot.is_open = false;
  slot.draft->has_stepped = true;
  std::swap(*slot.draft, report_.worlds[place]);
}

void Instances::seal() {
  std::uint64_t sum = 0;
  for (const Slot& slot : slots_) {
    sum += slot.hash;
  }
  report_.tick = host_.tick[0];
  report_.hash = combine(sealer_.seal(host_, pool_), sum);
}

std::string Instances::objection_to(const std::shared_ptr<const Content>& next) const {
  if (const World& main = *slots_.front().world;
      main.state().globals.zone[0] != ZoneId::none &&
      next->zoning.zones != main.content()->zoning.zones) {
    return "zones: a cluster keeps the zones that it began with; put them back, as 'areas' if "
           "the map under a grid has changed its size, or start a new cluster";
  }
  for (std::size_t place = 0; place < slots_.size(); ++place) {
    if (const std::string from = slots_[place].world->made_from(); !content_of(next, from)) {
      return fmt::format(
          "instances: '{}' is gone, but the instance '{}' is made from it; destroy that first",
          from, report_.worlds[place].instance);
    }
  }
  return "";
}

std::string Instances::reload(const Reload& command) {
  const auto prepared = prepare(command, slots_.front().world->content());
  if (!prepared->to) {
    return prepared->refusal;
  }
  if (std::string objection = objection_to(prepared->to); !objection.empty()) {
    return objection;
  }
  for (std::size_t place = 0; place < slots_.size(); ++place) {
    World& former = *slots_[place].world;
    const auto next = content_of(prepared->to, former.made_from());
    if (place == 0 || next->source_key != former.content()->source_key) {
      std::unique_ptr<World> heir = make_world(open(place), next);
      heir->take_over(former, report_.tick);
      slots_[place].world = std::move(heir);
    }
  }
  return "";
}

CommandResult Instances::apply(const Command& command) {
  const std::size_t place = report_.place_of(command.instance);
  const auto* resets = std::get_if<ResetInstance>(&command.action);
  try {
    if (const auto* creates = std::get_if<CreateInstance>(&command.action)) {
      create(command.instance, *creates);
    } else if (report_.find(command.instance) == nullptr) {
      return apply_in_zone(command);
    } else if (resets == nullptr && !std::holds_alternative<DestroyInstance>(command.action)) {
      return open(place).world->apply(command, report_.tick + 1);
    } else if (place == 0) {
      throw Refusal{"the main world can be neither reset nor destroyed; name an instance"};
    } else if (resets != nullptr) {
      reset(place, *resets);
    } else {
      destroy(place);
    }
  } catch (Refusal& refusal) {
    return {std::move(refusal.reason)};
  }
  return {};
}

CommandResult Instances::apply_in_zone(const Command& command) {
  const World& main = *slots_.front().world;
  const ZoneId own = main.state().globals.zone[0];
  const Zoning& zoning = main.content()->zoning;
  const ZoneId named = zoning.find(command.instance);
  if (named == ZoneId::none || (own == ZoneId::none && zoning.zones.size() == 1)) {
    return {no_such_instance(command.instance)};
  }
  if (own != ZoneId::none && named != own) {
    return {fmt::format("this is the zone '{}'; send the command to '{}'", zoning[own].name,
                        command.instance),
            EntityId::none, command.instance};
  }
  return apply({command.action});
}

void Instances::require_ids() const {
  if (host_.last_id[0] >=
      last_id_for_new_instances(slots_.front().world->state().globals.zone[0])) {
    throw Refusal{
        "the entity ids that this zone has for instances are used up; make it in another zone"};
  }
}

void Instances::create(const std::string& name, const CreateInstance& command) {
  if (name.empty()) {
    throw Refusal{"createInstance needs the new one's name, as the command's 'instance'"};
  }
  check_key(name);
  if (report_.find(name) != nullptr) {
    throw Refusal{fmt::format("there already is an instance '{}'", name)};
  }
  if (slots_.size() > max_instances) {
    throw Refusal{fmt::format("the server has its limit of {} instances", max_instances)};
  }
  require_ids();
  const World& main = *slots_.front().world;
  const std::shared_ptr<const Content> content = content_of(main.content(), command.world);
  if (!content) {
    std::vector<std::string> names;
    names.reserve(main.content()->instances.size());
    for (const auto& [each, unused] : main.content()->instances) {
      names.push_back(each);
    }
    throw Refusal{content::unknown_name("world under 'instances'", command.world, names)};
  }
  const std::uint64_t seed =
      command.seed.value_or(combine(main.seed(), ++host_.instances_made.edit(0)));
  Slot& slot = insert(name);
  slot.world = make_world(slot, content);
  slot.world->populate({seed, report_.tick, command.world});
  announce(EventKind::instance_created, name, command.world);
}

void Instances::wind_up(std::size_t place) {
  if (Slot& slot = slots_[place]; slot.is_open) {
    slot.world->step(report_.tick + 1, {});
    report_.ended.push_back({slot.draft->instance, std::exchange(slot.draft->events, {})});
  }
}

void Instances::reset(std::size_t place, const ResetInstance& command) {
  require_ids();
  wind_up(place);
  Slot& slot = open(place);
  const Founding founding{command.seed.value_or(slot.world->seed()), report_.tick,
                          slot.world->made_from()};
  slot.world = make_world(slot, slot.world->content());
  slot.world->populate(founding);
  announce(EventKind::instance_reset, slot.draft->instance, founding.made_from);
}

void Instances::destroy(std::size_t place) {
  wind_up(place);
  announce(EventKind::instance_destroyed, report_.worlds[place].instance,
           slots_[place].world->made_from());
  // The world refers to its draft, so it goes first.
  slots_[place].world.reset();
  slots_.erase(slots_.begin() + static_cast<std::ptrdiff_t>(place));
  report_.worlds.erase(report_.worlds.begin() + static_cast<std::ptrdiff_t>(place));
}

void Instances::announce(EventKind kind, const std::string& name, const std::string& made_from) {
  open(0).draft->events.push_back({.kind = kind, .name = name, .text = made_from});
}

}  // namespace throng::sim
