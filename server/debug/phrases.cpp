#include "debug/phrases.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "content/files.hpp"

namespace throng::debug {

void add_reading(Readings& readings, std::string name, std::string value) {
  v1::Reading& reading = *readings.Add();
  reading.set_name(std::move(name));
  reading.set_value(std::move(value));
}

std::string phrase(float number) {
  if (!std::isfinite(number)) {
    return std::isnan(number) ? "not a number" : number > 0 ? "infinite" : "-infinite";
  }
  if (std::abs(number) < 0.1F || std::abs(number) >= 1e12F) {
    return fmt::format("{:.3g}", number + 0.0F);
  }
  std::string text = fmt::format("{:.3f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string phrase(Vec3 point) {
  const auto rounded = [](float axis) { return phrase(std::round(axis * 100) / 100); };
  return is_valid_point(point)
             ? fmt::format("[{}, {}, {}]", rounded(point.x), rounded(point.y), rounded(point.z))
             : "nowhere";
}

std::string metres(float length_m) {
  return phrase(length_m) + " m";
}

std::string place_of(const content::Location& at) {
  return at.file ? content::as_utf8(at.to_string()) : "";
}

std::string name_of(const sim::World& world, Row row) {
  if (row == no_row) {
    return "nobody";
  }
  const Entities& entities = world.state().entities;
  if (const std::string_view key = key_of(entities, world.state().keys, row); !key.empty()) {
    return std::string(key);
  }
  if (entities.kind[row] == EntityKind::squad) {
    return fmt::format("the squad {}",
                       world.state().boards.key[world.state().minds.squad[row]].view());
  }
  const std::string_view archetype = world.content()->names->of(entities.archetype[row]);
  return fmt::format("{} #{}", archetype.empty() ? "actor" : archetype, raw(entities.id[row]));
}

std::string name_of(const sim::World& world, EntityId id) {
  const Row row = row_of(world.state().entities, id);
  return row != no_row || id == EntityId::none ? name_of(world, row) : fmt::format("#{}", raw(id));
}

void introduce(const sim::World& world, Mention who, v1::Acquaintance& out) {
  const Row row = who.find(world.state().entities);
  out.set_id(raw(who.id));
  out.set_name(row != no_row ? name_of(world, row) : name_of(world, who.id));
}

Row row_of(const Entities& entities, EntityId id) {
  const std::span<const EntityId> ids = entities.id.values();
  const auto row = static_cast<Row>(std::find(ids.begin(), ids.end(), id) - ids.begin());
  return id != EntityId::none && row < ids.size() && entities.kind[row] != EntityKind::squad
             ? row
             : no_row;
}

std::string phrase(const sim::World& world, content::Value value, content::Type type) {
  const sim::Content& content = *world.content();
  switch (type) {
    case content::Type::truth:
      return value.x != 0 ? "true" : "false";
    case content::Type::entity:
      return name_of(world, content::row_of(value));
    case content::Type::faction: {
      const std::string_view name = content.names->of(static_cast<FactionId>(index_of(value)));
      return name.empty() ? "none" : std::string(name);
    }
    case content::Type::point:
      return phrase(point_of(value));
    case content::Type::text:
      return index_of(value) == mind::other_text
                 ? "a text that no brain mentions"
                 : fmt::format("'{}'", content.library.text(index_of(value)));
    default:
      return phrase(value.x);
  }
}

}  // namespace throng::debug
