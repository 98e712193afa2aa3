#include "replay/ledger.hpp"

#include <algorithm>

namespace throng::replay {
namespace {

Account& open_account(Accounts& accounts, const std::string& sender, Tick tick) {
  auto& all = accounts.by_sender;
  if (all.size() >= max_accounts && !all.contains(sender)) {
    all.erase(std::min_element(all.begin(), all.end(), [](const auto& one, const auto& other) {
      return one.second.heard_at < other.second.heard_at;
    }));
  }
  Account& account = all[sender];
  account.heard_at = tick;
  return account;
}

template <typename Condition>
void forget_receipts_while(Account& account, const Condition& is_spent) {
  for (; !account.receipts.empty() && is_spent(*account.receipts.front());
       account.receipts.pop_front()) {
    account.weight -= 1 + account.receipts.front()->results.size();
  }
}

Receipt make_receipt(const BatchOrigin& batch, std::span<const sim::CommandResult> results,
                     Tick tick) {
  Receipt receipt{batch.number, tick, {results.begin(), results.end()}, !batch.set_aside.empty()};
  if (receipt.is_set_aside) {
    std::fill(receipt.results.begin(), receipt.results.end(), sim::CommandResult{batch.set_aside});
  }
  for (const auto& [place, reason] : batch.denials) {
    if (place < results.size()) {
      receipt.results[place] = {reason};
    }
  }
  return receipt;
}

void note_holdings(const std::string& sender, std::span<const sim::Command> commands,
                   std::span<const sim::CommandResult> results,
                   std::map<EntityId, Holding>& actors) {
  for (std::size_t index = 0; index < commands.size(); ++index) {
    const sim::Command& command = commands[index];
    if (const std::string& refusal = results[index].refusal;
        !refusal.empty() && !refusal.starts_with(sim::refused_in_part)) {
      continue;
    }
    if (std::holds_alternative<sim::ResetInstance>(command.action) ||
        std::holds_alternative<sim::DestroyInstance>(command.action)) {
      std::erase_if(actors,
                    [&](const auto& entry) { return entry.second.instance == command.instance; });
    } else if (!sender.empty() && std::holds_alternative<sim::SetActor>(command.action)) {
      actors[results[index].entity] = {command.instance, sender};
    } else if (const auto* letter = std::get_if<sim::BorderLetter>(&command.action)) {
      for (const auto& [actor, holder] : letter->holders) {
        actors[actor] = {"", holder};
      }
    }
  }
}

}  // namespace

void Accounts::post(const Postings& postings, std::uint32_t tick_rate) {
  for (const Posting& posting : postings.batches) {
    if (posting.sender.empty()) {
      continue;
    }
    Account& account = open_account(*this, posting.sender, postings.tick);
    account.last_batch = posting.receipt->number;
    account.session = posting.session;
    account.receipts.push_back(posting.receipt);
    account.weight += 1 + posting.receipt->results.size();
    forget_receipts_while(account, [&](const Receipt& oldest) {
      return account.weight > max_receipt_weight ||
             postings.tick - oldest.tick > receipt_life_s * tick_rate;
    });
  }
  for (const Confirmation& confirmation : postings.confirmations) {
    Account& account = open_account(*this, confirmation.sender, postings.tick);
    account.confirmed_event = std::max(account.confirmed_event, confirmation.event);
    forget_receipts_while(
        account, [&](const Receipt& oldest) { return oldest.number <= confirmation.batch; });
  }
}

const Account& Accounts::of(const std::string& sender) const {
  static const Account blank;
  const auto found = by_sender.find(sender);
  return found != by_sender.end() ? found->second : blank;
}

void Ledger::end_timeline(std::uint64_t id) {
  constexpr std::size_t max_timelines = 4096;
  if (timelines.size() >= max_timelines) {
    timelines.erase(timelines.begin());
  }
  timelines.push_back({id, last_event});
}

Postings Ledger::note(const TickInputs& inputs, const sim::Simulation& simulation) {
  const sim::TickReport& report = simulation.report();
  Postings postings{report.tick, {}, inputs.confirmations};
  std::span<const sim::Command> commands = inputs.commands;
  std::span<const sim::CommandResult> results = report.results;
  for (const BatchOrigin& batch : inputs.batches) {
    const std::size_t count = std::min<std::size_t>(batch.commands, commands.size());
    postings.batches.push_back(
        {batch.is_remembered() ? batch.sender : "", batch.session,
         std::make_shared<const Receipt>(make_receipt(batch, results.first(count), report.tick))});
    note_holdings(postings.batches.back().sender, commands.first(count), results, actors);
    commands = commands.subspan(count);
    results = results.subspan(count);
  }
  accounts.post(postings, simulation.tick_rate());

  report.for_eventful([&](const sim::WorldReport& world) {
    last_event += world.events.size();
    for (const Event& event : world.events) {
      if (event.kind == EventKind::despawned || event.kind == EventKind::died) {
        actors.erase(event.entity);
      } else if (event.kind == EventKind::left_zone && actors.contains(event.entity)) {
        postings.leavers[event.entity] = actors.extract(event.entity).mapped().sender;
      }
    }
  });
  return postings;
}

std::deque<sim::BorderLetter> letters_of(const sim::TickReport& report, const Postings& postings) {
  std::deque<sim::BorderLetter> letters(report.letters.begin(), report.letters.end());
  for (const Event& event : report.worlds.front().events) {
    const auto leaver = postings.leavers.find(event.entity);
    if (event.kind != EventKind::left_zone || leaver == postings.leavers.end()) {
      continue;
    }
    for (sim::BorderLetter& letter : letters) {
      if (letter.to == event.name) {
        letter.holders.insert(*leaver);
      }
    }
  }
  return letters;
}

}  // namespace throng::replay
