#include "cluster/term.hpp"

#include "sim/rules.hpp"

namespace throng::cluster {
namespace {

/// In the log, the sender of what comes from other zones.
constexpr const char* border_label = "the border";

std::map<std::string, std::uint64_t> letters_received(const sim::Simulation& simulation) {
  std::map<std::string, std::uint64_t> received;
  for (const sim::Zone& zone : simulation.content()->zoning.zones) {
    if (zone.name != simulation.zone()) {
      received[zone.name] = simulation.correspondence_with(zone.name).received;
    }
  }
  return received;
}

sim::ZoneStatus status_of(const std::string& zone, const v1::Lease* lease) {
  if (!is_running(lease)) {
    return {zone};
  }
  // Other rules may lay a mind out otherwise, so they count as other content.
  return {zone, true, lease->rules_version() == sim::rules_version ? lease->content_key() : 0};
}

}  // namespace

Legacy Term::succeed(Replica& replica, const std::function<Legacy()>& found) {
  std::optional<Legacy> founded;
  for (;;) {
    persist([&] { replica.catch_up(Clock::time_point::max()); }, parts_.patience);
    // A fault that it has just met may lie before a later keyframe.
    if (!replica.fault().empty()) {
      persist([&] { replica.catch_up(Clock::time_point::max()); }, parts_.patience);
    }
    if (!replica.fault().empty()) {
      throw Unfit(replica.fault());
    }
    parts_.leases.require_held();
    Legacy* legacy = replica.legacy();
    const bool is_new = legacy == nullptr;
    if (legacy == nullptr) {
      legacy = founded ? &*founded : &founded.emplace(found());
    }
    const sim::Simulation& simulation = legacy->state.simulation;
    header_ = replay::make_header(simulation, simulation.tick_rate(), legacy->header.seed);
    header_.timeline = replay::new_timeline();
    v1::ZoneEntry entry;
    entry.set_timeline(header_.timeline);
    entry.set_files_key(legacy->files_key);
    entry.set_term(replay::encode_header(header_));
    if (persist([&] { return replica.log().append(entry); }, parts_.patience)) {
      if (!is_new) {
        legacy->state.ledger.end_timeline(legacy->header.timeline);
      }
      return std::move(*legacy);
    }
  }
}

Term::Term(TermParts parts, Replica& replica, const std::function<Legacy()>& found)
    : parts_(std::move(parts)),
      zone_(replica.log().zone()),
      legacy_(succeed(replica, found)),
      journal_(parts_.site, replica.log(), header_, std::move(legacy_.state.ledger), parts_.policy,
               parts_.patience, parts_.warn),
      mailbox_(parts_.site, zone_, letters_received(simulation()), parts_.warn) {
  journal_.set_files_key(legacy_.files_key);
  journal_.postbox().add(simulation().report().tick, std::move(legacy_.letters));
  // No tick may be logged before a keyframe of its own rules.
  if (!legacy_.has_own_keyframe) {
    journal_.checkpoint(simulation());
    journal_.settle();
  }
  ++parts_.board.takeovers;
  parts_.board.set_zone(zone_);
  parts_.leases.report_leading(simulation().content()->source_key, simulation().report().tick);
}

Term::~Term() {
  parts_.board.set_zone("");
  parts_.board.handovers_waiting = parts_.board.mirrors = parts_.board.letters_unposted = 0;
}

std::vector<net::Submission> Term::take_inputs() {
  std::vector<sim::Command> commands;
  parts_.leases.look([&](const Roll& roll) {
    for (const sim::Zone& zone : simulation().content()->zoning.zones) {
      if (sim::ZoneStatus status = status_of(zone.name, roll.lease_of(zone.name));
          zone.name != zone_ && status != simulation().correspondence_with(zone.name).status) {
        commands.push_back({std::move(status)});
      }
    }
  });
  for (sim::BorderLetter& letter : mailbox_.take()) {
    commands.push_back({std::move(letter)});
  }
  std::vector<net::Submission> batches;
  if (!commands.empty()) {
    batches.push_back(net::own_batch(border_label, std::move(commands)));
  }
  return batches;
}

void Term::note_tick() {
  const sim::TickReport& report = simulation().report();
  const sim::WorldReport& world = report.worlds.front();
  net::ClusterBoard& board = parts_.board;
  mailbox_.note_logged();
  parts_.leases.report_leading(simulation().content()->source_key, report.tick);
  board.handovers_waiting = world.view->handovers_waiting;
  board.mirrors = world.view->mirrors;
  board.letters_unposted = journal_.postbox().waiting();
  for (const Event& event : world.events) {
    board.handovers[0] += event.kind == EventKind::entered_zone ? 1 : 0;
    board.handovers[1] += event.kind == EventKind::left_zone ? 1 : 0;
  }
}

void Term::drain() {
  journal_.checkpoint(simulation());
  journal_.settle();
  parts_.leases.release();
}

}  // namespace throng::cluster
