#include "net/absences.hpp"

namespace throng::net {

Absences::Absences(const replay::Ledger& ledger, Tick now, std::uint64_t grace_ticks)
    : grace_ticks_(grace_ticks) {
  for (const auto& [id, holding] : ledger.actors) {
    away_since_[holding.sender] = now;
  }
}

void Absences::note(const Presence& presence, Tick now) {
  if (presence.is_connected) {
    connected_.insert(presence.name);
    away_since_.erase(presence.name);
  } else {
    connected_.erase(presence.name);
    away_since_[presence.name] = now;
  }
}

void Absences::note(const replay::Postings& postings, std::span<const sim::Command> commands) {
  const auto expect = [&](const std::string& name) {
    if (!name.empty() && !connected_.contains(name)) {
      away_since_.try_emplace(name, postings.tick);
    }
  };
  for (const replay::Posting& posting : postings.batches) {
    expect(posting.sender);
  }
  for (const sim::Command& command : commands) {
    if (const auto* letter = std::get_if<sim::BorderLetter>(&command.action)) {
      for (const auto& [actor, holder] : letter->holders) {
        expect(holder);
      }
    }
  }
}

std::vector<Submission> Absences::dismiss(const replay::Ledger& ledger, Tick now) {
  std::map<std::string, std::vector<sim::Command>> leavers;
  std::erase_if(away_since_, [&](const auto& entry) {
    return now - entry.second >= grace_ticks_ && leavers.try_emplace(entry.first).second;
  });
  for (auto actor = ledger.actors.begin(); !leavers.empty() && actor != ledger.actors.end();
       ++actor) {
    if (const auto found = leavers.find(actor->second.sender); found != leavers.end()) {
      found->second.push_back({sim::Despawn{{.id = actor->first}}, actor->second.instance});
    }
  }
  std::vector<Submission> batches;
  for (auto& [name, commands] : leavers) {
    if (!commands.empty()) {
      batches.push_back(own_batch(std::string(grace_label) + name, std::move(commands)));
    }
  }
  return batches;
}

}  // namespace throng::net
