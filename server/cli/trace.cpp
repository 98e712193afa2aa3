#include "cli/trace.hpp"

#include <algorithm>
#include <vector>

#include "core/trig.hpp"
#include "nav/mesh/link.hpp"
#include "wire/events.hpp"

namespace throng::cli {
namespace {

JsonObject begin_line(Tick tick, const std::string& instance) {
  JsonObject line;
  line.count("tick", raw(tick));
  if (!instance.empty()) {
    line.text("instance", instance);
  }
  return line;
}

void add_position(JsonObject& line, Vec3 position) {
  line.number("x", position.x).number("y", position.y).number("z", position.z);
}

void add_vector(JsonObject& line, std::string_view name, Vec3 vector) {
  JsonObject axes;
  add_position(axes, vector);
  line.object(name, axes);
}

void add_shares(JsonObject& line, std::span<const Share> shares) {
  std::vector<JsonObject> items;
  for (const Share& share : shares) {
    items.emplace_back().count("source", raw(share.source)).number("damage", share.damage);
    if (share.owner != EntityId::none) {
      items.back().count("owner", raw(share.owner));
    }
  }
  line.count("first", raw(shares.front().source)).objects("shares", items);
}

void add_details(JsonObject& line, const Event& event) {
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
      event.kind == EventKind::healed) {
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

}  // namespace

void write_trace(const sim::TickReport& report, OutputFile& file) {
  for (const sim::WorldReport& world : report.worlds) {
    const sim::View& view = *world.view;
    const Entities& entities = view.entities;
    for (const Row row : rows_in_id_order(entities)) {
      JsonObject line = begin_line(report.tick, world.instance);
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
      file.write(line.line());
    }
  }
}

JsonObject event_line(Tick tick, const std::string& instance, const Event& event) {
  JsonObject line = begin_line(tick, instance);
  line.text("kind", wire::name_of(event.kind))
      .count("id", raw(event.entity))
      .text("key", event.key);
  add_position(line, event.position);
  if (event.failure != Failure::none) {
    line.text("failure", wire::name_of(event.failure));
  }
  if (event.source != EntityId::none) {
    line.count("source", raw(event.source));
  }
  add_details(line, event);
  return line;
}

void write_events(const sim::TickReport& report, OutputFile& file) {
  report.for_eventful([&](const sim::WorldReport& world) {
    for (const Event& event : world.events) {
      file.write(event_line(report.tick, world.instance, event).line());
    }
  });
}

}  // namespace throng::cli
