#include "wire/border_commands.hpp"

#include "throng/v1/commands.pb.h"
#include "wire/command_fields.hpp"
#include "wire/tables.hpp"

namespace throng::wire {
namespace {

static_assert(raw(sim::DeedKind::hit) == v1::DEED_KIND_HIT &&
              raw(sim::DeedKind::interrupt) == v1::DeedKind_MAX);

using Amounts = google::protobuf::RepeatedPtrField<v1::NamedAmount>;

void write_amounts(const std::vector<sim::NamedAmount>& amounts, Amounts& out) {
  for (const sim::NamedAmount& each : amounts) {
    v1::NamedAmount& message = *out.Add();
    message.set_name(each.name);
    message.set_amount(each.amount);
  }
}

std::vector<sim::NamedAmount> read_amounts(const Amounts& messages) {
  std::vector<sim::NamedAmount> amounts;
  for (const v1::NamedAmount& message : messages) {
    amounts.push_back({message.name(), message.amount()});
  }
  return amounts;
}

void write_likeness(const sim::Likeness& likeness, v1::Likeness& out) {
  out.set_id(raw(likeness.id));
  out.set_crossings(likeness.crossings);
  out.set_home(likeness.home);
  out.set_is_actor(likeness.is_actor);
  out.set_key(likeness.key);
  out.set_archetype(likeness.archetype);
  out.set_faction(likeness.faction);
  encode(likeness.position, *out.mutable_position());
  encode(likeness.velocity, *out.mutable_velocity());
  out.set_yaw(likeness.yaw);
  out.set_radius(likeness.radius_m);
  out.set_hp(likeness.hp);
  out.set_max_hp(likeness.max_hp);
  out.set_stealth(likeness.stealth);
  out.set_flags(likeness.flags);
  write_amounts(likeness.stats, *out.mutable_stats());
  write_amounts(likeness.effects, *out.mutable_effects());
}

sim::Likeness read_likeness(const v1::Likeness& message) {
  return {.id = EntityId{message.id()},
          .crossings = message.crossings(),
          .home = message.home(),
          .is_actor = message.is_actor(),
          .key = message.key(),
          .archetype = message.archetype(),
          .faction = message.faction(),
          .position = decode(message.position()),
          .velocity = decode(message.velocity()),
          .yaw = message.yaw(),
          .radius_m = message.radius(),
          .hp = message.hp(),
          .max_hp = message.max_hp(),
          .stealth = message.stealth(),
          .flags = static_cast<Flags>(message.flags()),
          .stats = read_amounts(message.stats()),
          .effects = read_amounts(message.effects())};
}

void write_deed(const sim::Deed& deed, v1::Deed& out) {
  out.set_kind(static_cast<v1::DeedKind>(deed.kind));
  out.set_target(raw(deed.target));
  out.set_source(raw(deed.source));
  out.set_name(deed.name);
  out.set_amount(deed.amount);
  encode(deed.direction, *out.mutable_direction());
  put(deed.impulse, out, &v1::Deed::set_impulse);
  out.set_threat_factor(deed.threat_factor);
  out.set_stagger(deed.stagger);
  out.set_knocks_back(deed.knocks_back);
  put(deed.seconds, out, &v1::Deed::set_seconds);
  out.set_stacks(deed.stacks);
}

sim::Deed read_deed(const v1::Deed& message) {
  return {
      .kind = static_cast<sim::DeedKind>(v1::DeedKind_IsValid(message.kind()) ? message.kind() : 0),
      .target = EntityId{message.target()},
      .source = EntityId{message.source()},
      .name = message.name(),
      .amount = message.amount(),
      .direction = decode(message.direction()),
      .impulse = when(message.has_impulse(), message.impulse()),
      .threat_factor = message.threat_factor(),
      .stagger = message.stagger(),
      .knocks_back = message.knocks_back(),
      .seconds = when(message.has_seconds(), message.seconds()),
      .stacks = message.stacks()};
}

}  // namespace

void encode(const sim::BorderLetter& letter, v1::BorderLetter& out) {
  out.set_from(letter.from);
  out.set_to(letter.to);
  out.set_number(letter.number);
  out.set_tick(raw(letter.tick));
  out.set_content_key(letter.content_key);
  out.set_rules_version(letter.rules_version);
  for (const sim::Likeness& likeness : letter.likenesses) {
    write_likeness(likeness, *out.add_likenesses());
  }
  for (const sim::Farewell& farewell : letter.farewells) {
    v1::Farewell& message = *out.add_farewells();
    message.set_id(raw(farewell.id));
    message.set_crossings(farewell.crossings);
  }
  for (const EntityId wanted : letter.wants) {
    out.add_wants(raw(wanted));
  }
  for (const sim::Deed& deed : letter.deeds) {
    write_deed(deed, *out.add_deeds());
  }
  for (TableImage table : letter.travellers) {
    move_table(table, *out.add_travellers());
  }
  for (const auto& [actor, holder] : letter.holders) {
    (*out.mutable_holders())[raw(actor)] = holder;
  }
}

sim::BorderLetter read_action(const v1::BorderLetter& message) {
  sim::BorderLetter letter{message.from(), message.to(), message.number(), Tick{message.tick()},
                           message.content_key()};
  letter.rules_version = message.rules_version();
  for (const v1::Likeness& likeness : message.likenesses()) {
    letter.likenesses.push_back(read_likeness(likeness));
  }
  for (const v1::Farewell& farewell : message.farewells()) {
    letter.farewells.push_back({EntityId{farewell.id()}, farewell.crossings()});
  }
  for (const std::uint64_t wanted : message.wants()) {
    letter.wants.push_back(EntityId{wanted});
  }
  for (const v1::Deed& deed : message.deeds()) {
    letter.deeds.push_back(read_deed(deed));
  }
  for (v1::TableImage table : message.travellers()) {
    letter.travellers.push_back(take_table(table));
  }
  for (const auto& held : message.holders()) {
    letter.holders.emplace(EntityId{held.first}, held.second);
  }
  return letter;
}

sim::ZoneStatus read_action(const v1::ZoneStatus& message) {
  return {message.zone(), message.is_up(), message.content_key()};
}

void write_action(const sim::BorderLetter& action, v1::Command& command) {
  encode(action, *command.mutable_border_letter());
}

void write_action(const sim::ZoneStatus& action, v1::Command& command) {
  v1::ZoneStatus& out = *command.mutable_zone_status();
  out.set_zone(action.zone);
  out.set_is_up(action.is_up);
  out.set_content_key(action.content_key);
}

}  // namespace throng::wire
