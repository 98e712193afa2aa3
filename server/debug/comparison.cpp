#include "debug/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "debug/ownership.hpp"
#include "wire/command_lines.hpp"

namespace throng::debug {
namespace {

using replay::LoggedTick;
using replay::LogReader;

std::uint64_t logged_hash(LogReader log, Tick tick) {
  if (tick == log.summary().first_tick) {
    return log.keyframe(0).hash;
  }
  log.seek_past(Tick{raw(tick) - 1});
  return log.next().value().hashes.hash;
}

void compare_inputs(const LoggedTick& left, const LoggedTick& right, Comparison& result) {
  const auto line = [](const LoggedTick& logged, std::size_t place) -> std::string {
    if (place >= logged.inputs.commands.size()) {
      return "";
    }
    const sim::Command& command = logged.inputs.commands[place];
    // Its files are compared as content.
    const bool is_reload = std::holds_alternative<sim::Reload>(command.action);
    std::string text =
        wire::format_command(is_reload ? sim::Command{sim::Reload{}} : command, logged.tick);
    text.pop_back();
    return text;
  };
  const std::size_t count = std::max(left.inputs.commands.size(), right.inputs.commands.size());
  for (std::size_t place = 0; place < count && !result.inputs_tick; ++place) {
    if (std::array lines{line(left, place), line(right, place)}; lines[0] != lines[1]) {
      result.inputs_tick = left.tick;
      result.inputs = std::move(lines);
    }
  }
}

/// By the logged hashes alone.
void find_parting(LogReader left, LogReader right, Comparison& result) {
  const Tick from = std::max(left.summary().first_tick, right.summary().first_tick);
  if (logged_hash(left, from) != logged_hash(right, from)) {
    result.parting = from;
    return;
  }
  left.seek_past(from);
  right.seek_past(from);
  for (auto one = left.next(), other = right.next(); one && other && !result.parting;
       one = left.next(), other = right.next()) {
    compare_inputs(*one, *other, result);
    if (one->hashes.hash != other->hashes.hash) {
      result.parting = one->tick;
    }
  }
}

template <typename Named>
const Named* named(const std::vector<Named>& all, const std::string& name) {
  const auto found =
      std::find_if(all.begin(), all.end(), [&](const Named& each) { return each.name == name; });
  return found != all.end() ? &*found : nullptr;
}

/// One for each field, in the rows that both have, and one for each table whose size differs.
std::vector<Difference> differences_in(const StateImage& left, const StateImage& right) {
  std::vector<Difference> found;
  for (const TableImage& table : left) {
    const TableImage* other = named(right, table.name);
    if (other == nullptr) {
      found.push_back({table.name, "", no_row, "present", "absent"});
      continue;
    }
    const std::size_t earlier = found.size();
    for (const FieldImage& field : table.fields) {
      const FieldImage* twin = named(other->fields, field.name);
      const Row rows = std::min(table.rows, other->rows);
      const auto only = [&](const FieldImage& one) {
        return StateImage{{table.name,
                           rows,
                           {{one.name, one.type, one.bytes.substr(0, rows * one.type.size())}}}};
      };
      if (const auto difference =
              twin != nullptr ? first_difference(only(field), only(*twin)) : std::nullopt) {
        found.push_back(*difference);
      }
    }
    if (found.size() == earlier || table.rows != other->rows) {
      if (const auto difference = first_difference({table}, {*other})) {
        found.push_back(*difference);
      }
    }
  }
  if (const auto difference = found.empty() ? first_difference(left, right) : std::nullopt) {
    found.push_back(*difference);
  }
  return found;
}

/// Gives each entity of `image`, which is of `world`, the row that it has in `model`.
void align_entities(StateImage& image, const sim::World& world, const sim::World& model) {
  const Entities& own = world.state().entities;
  const Entities& wanted = model.state().entities;
  std::map<EntityId, Row> rows;
  for (Row row = 0; row < own.rows(); ++row) {
    rows[own.id[row]] = row;
  }
  rows.erase(EntityId::none);

  for (TableImage& table : image) {
    if (table.rows != own.rows() || !is_of_entities(world, table.name)) {
      continue;
    }
    for (FieldImage& field : table.fields) {
      const std::string before = field.bytes;
      const std::size_t size = field.type.size();
      for (Row row = 0; row < std::min(own.rows(), wanted.rows()); ++row) {
        if (const auto found = rows.find(wanted.id[row]); found != rows.end()) {
          before.copy(&field.bytes[row * size], size, found->second * size);
        }
      }
    }
  }
}

Change attribute(const std::string& instance, Difference difference, const sim::Simulation& left,
                 const sim::Simulation& right) {
  Change change{instance, std::move(difference)};
  const std::array<const sim::World*, 2> worlds{&left.examine(instance), &right.examine(instance)};
  if (change.difference.row == no_row) {
    return change;
  }
  std::array<Ownership, 2> owners;
  std::array<EntityId, 2> ids{};
  for (std::size_t side = 0; side < owners.size(); ++side) {
    owners[side] = find_owner(*worlds[side], change.difference.table, change.difference.row);
    if (owners[side].entity != no_row) {
      ids[side] = worlds[side]->state().entities.id[owners[side].entity];
    }
  }
  // A row of a pool that is another's on each side holds nobody's two values.
  const bool is_aligned = is_of_entities(*worlds[0], change.difference.table);
  if (ids[0] != ids[1] && ids[0] != EntityId::none && ids[1] != EntityId::none && !is_aligned) {
    return change;
  }
  if (const std::size_t side = ids[0] != EntityId::none ? 0 : 1; ids[side] != EntityId::none) {
    change.id = ids[side];
    change.name = name_of(*worlds[side], owners[side].entity);
  }
  const std::optional<FieldValue>& one = owners[0].variable;
  const std::optional<FieldValue>& other = owners[1].variable;
  if (one && other && one->field == other->field) {
    change.variable = one->field;
    if (one->value != other->value) {
      change.difference.left = one->value;
      change.difference.right = other->value;
    }
  }
  return change;
}

/// Each state is that of the simulation beside it.
std::vector<Change> list_changes(const sim::Keyframe& left_state, const sim::Simulation& left,
                                 const sim::Keyframe& right_state, const sim::Simulation& right) {
  std::vector<Change> changes;
  for (const sim::WorldImage& world : left_state.worlds) {
    if (right.report().find(world.instance) == nullptr) {
      changes.push_back({world.instance, {"the instance", "", no_row, "present", "absent"}});
      continue;
    }
    const StateImage& theirs = right_state.worlds[right.report().place_of(world.instance)].tables;
    StateImage aligned = theirs;
    align_entities(aligned, right.examine(world.instance), left.examine(world.instance));
    // Where only their rows differ, that is the difference.
    for (Difference& difference :
         differences_in(world.tables, aligned == world.tables ? theirs : aligned)) {
      changes.push_back(attribute(world.instance, std::move(difference), left, right));
    }
  }
  for (const sim::WorldImage& world : right_state.worlds) {
    if (left.report().find(world.instance) == nullptr) {
      changes.push_back({world.instance, {"the instance", "", no_row, "absent", "present"}});
    }
  }
  // Where a thing is kept tells less than what it is.
  std::stable_partition(changes.begin(), changes.end(), [](const Change& change) {
    return !change.difference.field.ends_with("_row");
  });
  for (Difference& difference : differences_in(left_state.tables, right_state.tables)) {
    changes.push_back({"", std::move(difference)});
  }
  return changes;
}

std::set<Tick> keyframes_of(const replay::Archive& archive) {
  std::set<Tick> ticks;
  for (const LogReader& log : archive.stretches()) {
    ticks.insert(log.summary().keyframes.begin(), log.summary().keyframes.end());
  }
  return ticks;
}

void find_changes(const replay::Archive& left, const replay::Archive& right,
                  const replay::PlaybackOptions& options, Comparison& result) {
  replay::Playback one(left, options);
  replay::Playback other(right, options);
  one.seek(*result.parting);
  other.seek(*result.parting);
  if (one.caveat().empty() && other.caveat().empty()) {
    result.changes_tick = result.parting;
    result.changes = list_changes(one.simulation().capture(), one.simulation(),
                                  other.simulation().capture(), other.simulation());
    return;
  }
  const std::set<Tick> theirs = keyframes_of(right);
  for (const Tick tick : keyframes_of(left)) {
    if (tick >= *result.parting && theirs.contains(tick)) {
      const auto logged = [&](const replay::Archive& archive) {
        return archive.at(tick).keyframe(archive.at(tick).keyframe_before(tick)).state;
      };
      one.seek(tick);
      other.seek(tick);
      result.changes_tick = tick;
      result.changes =
          list_changes(logged(left), one.simulation(), logged(right), other.simulation());
      return;
    }
  }
}

std::vector<std::string> differing_files(const sim::Package& left, const sim::Package& right) {
  std::set<std::string> names;
  // Two world files of different names are one file.
  const auto files_of = [&](const sim::Package& package) {
    std::map<std::string, std::string> files = package.files;
    files.erase(package.main);
    files[left.main] = package.files.contains(package.main) ? package.files.at(package.main) : "";
    return files;
  };
  const std::array files{files_of(left), files_of(right)};
  std::vector<std::pair<std::string, std::string>> odd;
  std::set_symmetric_difference(files[0].begin(), files[0].end(), files[1].begin(), files[1].end(),
                                std::back_inserter(odd));
  for (const auto& [name, text] : odd) {
    names.insert(name);
  }
  if (left.map != right.map || left.instance_maps != right.instance_maps) {
    names.insert("the map");
  }
  return {names.begin(), names.end()};
}

}  // namespace

Comparison compare(const replay::Archive& left, const replay::Archive& right,
                   const replay::PlaybackOptions& options) {
  Comparison result;
  bool has_overlap = false;
  for (const LogReader& one : left.stretches()) {
    for (const LogReader& other : right.stretches()) {
      const Tick from = std::max(one.summary().first_tick, other.summary().first_tick);
      const Tick to = std::min(one.summary().last_tick, other.summary().last_tick);
      if (from > to) {
        continue;
      }
      result.from = std::exchange(has_overlap, true) ? result.from : from;
      result.to = to;
      if (!result.parting) {
        find_parting(one, other, result);
      }
    }
  }
  if (!has_overlap) {
    throw InputError(fmt::format(
        "the logs have no tick in common: one holds ticks {} to {}, and the other {} to {}",
        raw(left.first_tick()), raw(left.last_tick()), raw(right.first_tick()),
        raw(right.last_tick())));
  }
  const Tick tick = result.parting.value_or(result.to);
  result.files = differing_files(left.at(tick).package(tick), right.at(tick).package(tick));
  if (result.parting) {
    find_changes(left, right, options, result);
  }
  return result;
}

}  // namespace throng::debug
