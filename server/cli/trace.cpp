#include "cli/trace.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <vector>

#include "core/trig.hpp"
#include "debug/phrases.hpp"
#include "nav/mesh/link.hpp"
#include "wire/events.hpp"

namespace throng::cli {
namespace {

constexpr std::array<std::string_view, 17> entity_columns{
    "tick",  "instance", "id", "key",  "archetype", "x",       "y",       "z",   "yaw",
    "state", "target",   "hp", "gait", "speed",     "heading", "look_at", "link"};

constexpr std::array<std::string_view, 27> event_columns{"tick",        "instance",
                                                         "kind",        "id",
                                                         "key",         "x",
                                                         "y",           "z",
                                                         "source",      "reason",
                                                         "target",      "name",
                                                         "text",        "value",
                                                         "direction_x", "direction_y",
                                                         "direction_z", "impulse_x",
                                                         "impulse_y",   "impulse_z",
                                                         "point_x",     "point_y",
                                                         "point_z",     "question",
                                                         "cast",        "first_attacker",
                                                         "shares"};

// A `Line` is a JsonObject or a CsvRow.

template <typename Line>
void begin_line(Line& line, Tick tick, const std::string& instance) {
  line.count("tick", raw(tick));
  if (!instance.empty()) {
    line.text("instance", instance);
  }
}

template <typename Line>
void add_position(Line& line, Vec3 position, const std::string& prefix = "") {
  line.number(prefix + "x", position.x)
      .number(prefix + "y", position.y)
      .number(prefix + "z", position.z);
}

void add_vector(JsonObject& line, std::string_view name, Vec3 vector) {
  JsonObject axes;
  add_position(axes, vector);
  line.object(name, axes);
}

void add_vector(CsvRow& line, std::string_view name, Vec3 vector) {
  add_position(line, vector, std::string(name) + "_");
}

/// As `source:damage`, with spaces between.
void add_shares(CsvRow& line, std::span<const Share> shares) {
  std::string text;
  for (const Share& share : shares) {
    text += fmt::format("{}{}:{}", text.empty() ? "" : " ", raw(share.source), share.damage);
  }
  line.count("first_attacker", raw(shares.front().source)).text("shares", text);
}

void add_shares(JsonObject& line, std::span<const Share> shares) {
  std::vector<JsonObject> items;
  for (const Share& share : shares) {
    items.emplace_back().count("source", raw(share.source)).number("damage", share.damage);
    if (share.owner != EntityId::none) {
      items.back().count("owner", raw(share.owner));
    }
  }
  line.count("first_attacker", raw(shares.front().source)).objects("shares", items);
}

template <typename Line>
void add_details(Line& line, const Event& event) {
  const bool is_speech = event.kind == EventKind::emitted || event.kind == EventKind::asked;
  const bool is_blow = event.kind == EventKind::hit || event.kind == EventKind::died;
  if (event.reason != Reason::none) {
    line.text("reason", wire::name_of(event.reason));
  }
  if (event.target != EntityId::none) {
    line.count("target", raw(event.target));
  }
  for (const auto& [name, text] : {std::pair{"name", &event.name}, {"text", &event.text}}) {
    if (is_speech || !text->empty()) {
      line.text(name, *text);
    }
  }
  if (is_speech || event.value != 0 || event.kind == EventKind::attacked ||
      event.kind == EventKind::impact || event.kind == EventKind::hit ||
      event.kind == EventKind::healed || event.kind == EventKind::heal_requested) {
    line.number("value", event.value);
  }
  if (is_blow) {
    add_vector(line, "direction", event.direction);
  }
  if (is_blow || event.kind == EventKind::pushed) {
    add_vector(line, "impulse", event.impulse);
  }
  if (event.point) {
    add_vector(line, "point", *event.point);
  }
  for (const auto& [name, number] : {std::pair{"question", event.question}, {"cast", event.cast}}) {
    if (number != 0) {
      line.count(name, number);
    }
  }
  if (!event.shares.empty()) {
    add_shares(line, event.shares);
  }
}

template <typename Line>
Line fill_entity(Line line, Tick tick, const sim::View& view, Row row) {
  const Entities& entities = view.entities;
  begin_line(line, tick, view.instance);
  line.count("id", raw(entities.id[row]))
      .text("key", key_of(entities, view.keys, row))
      .text("archetype", view.names->of(entities.archetype[row]));
  add_position(line, entities.position[row]);
  line.number("yaw", entities.yaw[row])
      .text("state", view.names->of(entities.state[row]))
      .count("target", raw(entities.target[row]))
      .number("hp", entities.hp[row])
      .text("gait", gait_names[raw(entities.gait(row))])
      .number("speed", length(entities.velocity[row]))
      .number("heading", yaw_of(entities.velocity[row]))
      .count("look_at", raw(entities.look_at(row)));
  if (entities.link[row] != LinkKind::none) {
    line.text("link", nav::link_kind_names[raw(entities.link[row])]);
  }
  return line;
}

template <typename Line>
Line fill_event(Line line, Tick tick, const std::string& instance, const Event& event) {
  begin_line(line, tick, instance);
  line.text("kind", wire::name_of(event.kind))
      .count("id", raw(event.entity))
      .text("key", event.key);
  add_position(line, event.position);
  if (event.source != EntityId::none) {
    line.count("source", raw(event.source));
  }
  add_details(line, event);
  return line;
}

}  // namespace

std::vector<Row> rows_in_id_order(const Entities& entities) {
  std::vector<Row> rows;
  for (Row row = 0; row < entities.rows(); ++row) {
    if (is_shown(entities.kind[row])) {
      rows.push_back(row);
    }
  }
  std::sort(rows.begin(), rows.end(),
            [&](Row left, Row right) { return entities.id[left] < entities.id[right]; });
  return rows;
}

JsonObject entity_line(Tick tick, const sim::View& view, Row row) {
  return fill_entity(JsonObject(), tick, view, row);
}

void write_trace(const sim::TickReport& report, Sheet& sheet) {
  for (const sim::WorldReport& world : report.worlds) {
    for (const Row row : rows_in_id_order(world.view->entities)) {
      write_entity(report.tick, *world.view, row, sheet);
    }
  }
}

JsonObject event_line(Tick tick, const std::string& instance, const Event& event) {
  return fill_event(JsonObject(), tick, instance, event);
}

void write_entity(Tick tick, const sim::View& view, Row row, Sheet& sheet) {
  sheet.add(sheet.is_csv() ? fill_entity(CsvRow(entity_columns), tick, view, row).line()
                           : entity_line(tick, view, row).line());
}

void write_event(Tick tick, const std::string& instance, const Event& event, Sheet& sheet) {
  sheet.add(sheet.is_csv() ? fill_event(CsvRow(event_columns), tick, instance, event).line()
                           : event_line(tick, instance, event).line());
}

std::string entity_heading() {
  return CsvRow(entity_columns).heading();
}

std::string event_heading() {
  return CsvRow(event_columns).heading();
}

std::string describe_event(const Event& event) {
  std::string text = event.entity == EntityId::none ? ""
                     : event.key.empty()            ? fmt::format("#{} ", raw(event.entity))
                                                    : event.key + " ";
  text += wire::name_of(event.kind) + (event.name.empty() ? "" : " " + event.name);
  text += event.reason == Reason::none ? "" : ": " + wire::name_of(event.reason);
  for (const auto& [role, id] : {std::pair{"source", event.source}, {"target", event.target}}) {
    text += id == EntityId::none ? "" : fmt::format(", {} #{}", role, raw(id));
  }
  return event.value == 0 ? text : text + ", value " + debug::phrase(event.value);
}

void write_events(const sim::TickReport& report, Sheet& sheet) {
  report.for_eventful([&](const sim::WorldReport& world) {
    for (const Event& event : world.events) {
      write_event(report.tick, world.instance, event, sheet);
    }
  });
}

}  // namespace throng::cli
