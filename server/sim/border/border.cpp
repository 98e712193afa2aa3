#include "sim/border/border.hpp"

#include <fmt/core.h>

#include "sim/border/arrivals.hpp"
#include "sim/border/deeds.hpp"
#include "sim/border/departures.hpp"
#include "sim/border/likeness.hpp"
#include "sim/border/mirrors.hpp"
#include "sim/border/redirection.hpp"
#include "sim/border/sifting.hpp"
#include "sim/refusal.hpp"
#include "sim/rules.hpp"

namespace throng::sim {

void Border::index() {
  if (is_zone()) {
    exporter_.index();
  }
}

ZoneId Border::neighbour_named(const std::string& name) const {
  if (!is_zone()) {
    throw Refusal{"this world is not a zone of a cluster, so it has no borders"};
  }
  const ZoneId zone = zone_.content.zoning.find(name);
  if (zone == ZoneId::none || zone == zone_.own()) {
    throw Refusal{fmt::format("there is no other zone named '{}'", name)};
  }
  return zone;
}

void Border::apply(const ZoneStatus& status) {
  const Row row = raw(neighbour_named(status.zone));
  zone_.state.neighbours.is_up.update(row, status.is_up ? 1 : 0);
  zone_.state.neighbours.content_key.update(row, status.content_key);
}

void Border::apply(const BorderLetter& letter, const Consequences& to) {
  const ZoneId from = neighbour_named(letter.from);
  Column<std::uint64_t>& received = zone_.state.neighbours.received;
  if (letter.to != zone_.own_zone().name) {
    throw Refusal{fmt::format("this letter is for the zone '{}'", letter.to)};
  }
  if (letter.number != received[raw(from)] + 1) {
    throw Refusal{fmt::format("letter {} from '{}' is out of turn; the next is {}", letter.number,
                              letter.from, received[raw(from)] + 1)};
  }
  received.set(raw(from), letter.number);
  const std::optional<Sifted> sifted = sift(zone_, letter);
  take(sifted ? sifted->rest : letter, from, to);
  if (sifted) {
    throw Refusal{fmt::format("{}{}", refused_in_part, sifted->first_fault)};
  }
}

void Border::take(const BorderLetter& letter, ZoneId from, const Consequences& to) {
  for (const Farewell& farewell : letter.farewells) {
    take_farewell(zone_, farewell);
  }
  for (const Likeness& likeness : letter.likenesses) {
    if (likeness.home != raw(zone_.own())) {
      reflect(zone_, likeness, from);
    }
  }
  take_in(zone_, to, letter, from, exporter_);
  for (const EntityId id : letter.wants) {
    if (const Row row = zone_.population.find(id); row != no_row) {
      to.rouse(row);
      exporter_.offer(row, from, want_s);
    }
  }
  to.pending.deeds.insert(to.pending.deeds.end(), letter.deeds.begin(), letter.deeds.end());
}

CommandResult Border::route(const Command& command, FunctionRef<CommandResult()> apply) const {
  return is_zone() ? apply_or_redirect(zone_, command, apply) : apply();
}

void Border::hold_back(motion::Steers& steers) const {
  if (is_zone()) {
    sim::hold_back(zone_, steers);
  }
}

void Border::close(std::vector<Deed>& deeds, std::vector<BorderLetter>& letters) {
  if (!is_zone()) {
    return;
  }
  RowSet& awake = zone_.minds.activity.awake;
  Outbox outbox;
  awake.refresh();
  tend_mirrors(zone_);
  waiting_ = send_off(zone_, exporter_, outbox);
  awake.refresh();
  post_deeds(zone_, deeds, exporter_, outbox);
  ask_for_mirrors(zone_, outbox);
  exporter_.write(outbox);
  for (auto& [to, letter] : outbox) {
    letter.from = zone_.own_zone().name;
    letter.to = zone_.content.zoning[to].name;
    letter.number = ++zone_.state.neighbours.sent.edit(raw(to));
    letter.tick = zone_.now();
    letter.content_key = zone_.content.source_key;
    letter.rules_version = rules_version;
    letters.push_back(std::move(letter));
  }
}

}  // namespace throng::sim
