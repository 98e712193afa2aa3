#include "net/batch_desk.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wire/commands.hpp"

namespace throng::net {
namespace {

constexpr std::size_t bytes_per_load = 256;
/// While the clock stands, no tick makes room, and whoever would start it must still be heard.
constexpr std::size_t standing_load_factor = 4;

/// Empty if the command may go on to the simulation.
std::string_view denial_of(const v1::Command& command, Role role) {
  if (command.has_tick()) {
    return "the command names a tick, which only an input file may do; leave it out";
  }
  if (command.has_border_letter() || command.has_zone_status()) {
    return "only the cluster itself may send that";
  }
  return command.has_reload() && role < Role::admin ? "only an admin may reload" : "";
}

}  // namespace

BatchDesk::Latest BatchDesk::latest_of(const std::string& name) const {
  const auto found = waiting_.find(name);
  return found != waiting_.end() ? found->second
                                 : Latest{account_of(name).last_batch, account_of(name).session};
}

void BatchDesk::receive(Peer& peer, const v1::CommandBatch& batch, v1::ClockMode clock) {
  const std::string& name = peer.line.name;
  const std::size_t count = batch.commands_size();
  if (peer.role < Role::game) {
    return peers_.refuse(peer, Refusal::unauthorised,
                         "an observer may not send commands; use a token of the role game");
  }
  if (batch.number() == 0 || (name.empty() && batch.number() <= peer.last_batch)) {
    return peers_.refuse(peer, Refusal::invalid,
                         fmt::format("batch {} is out of order; this one's number must be over {}",
                                     batch.number(), peer.last_batch));
  }
  if (count > max_batch_commands) {
    return peers_.refuse(peer, Refusal::too_large,
                         fmt::format("batch {} has {} commands, over the limit of {}; split it",
                                     batch.number(), count, max_batch_commands));
  }
  if (!name.empty() && batch.number() <= latest_of(name).number) {
    ++metrics_.batches_repeated;
    // One that still awaits its tick is acknowledged then.
    if (batch.number() <= account_of(name).last_batch) {
      repeat(peer, batch.number());
    }
    return;
  }
  peer.last_batch = batch.number();
  peer.held = read(peer, batch);
  submit_if_room(peer, clock);
}

Submission BatchDesk::read(const Peer& peer, const v1::CommandBatch& batch) const {
  const auto count = static_cast<std::uint32_t>(batch.commands_size());
  Submission submission{{peer.line, peer.id, 1 + count + batch.ByteSizeLong() / bytes_per_load},
                        {peer.line.name, batch.number(), count, peer.session},
                        std::vector<sim::Command>(count)};
  for (std::uint32_t place = 0; place < count; ++place) {
    const v1::Command& command = batch.commands(static_cast<int>(place));
    if (const std::string_view denial = denial_of(command, *peer.role); denial.empty()) {
      submission.commands[place] = wire::decode(command);
    } else {
      submission.origin.denials[place] = denial;
    }
  }
  return submission;
}

void BatchDesk::submit_if_room(Peer& peer, v1::ClockMode clock) {
  const bool is_standing = clock != v1::CLOCK_MODE_FREE;
  const std::size_t own_limit =
      is_standing ? std::max(limits_.client_load, limits_.total_load) : limits_.client_load;
  if (peer.load >= own_limit && clock == v1::CLOCK_MODE_STEPPED && peer.open_requests == 0) {
    return peers_.refuse(
        peer, Refusal::too_large,
        fmt::format("its batches for one step are over the load of {}; step sooner", own_limit));
  }
  if (peer.load >= own_limit ||
      total_load_ >= limits_.total_load * (is_standing ? standing_load_factor : 1)) {
    return;
  }
  Submission submission = *std::exchange(peer.held, {});
  peer.load += submission.ticket.load;
  total_load_ += submission.ticket.load;
  last_submitter_ = peer.id;
  if (!peer.line.name.empty()) {
    waiting_[peer.line.name] = {submission.origin.number, peer.session};
  }
  exchange_.deliver(std::move(submission));
}

void BatchDesk::repeat_after(Peer& peer, std::uint64_t number) {
  const replay::Account& account = account_of(peer.line.name);
  for (const std::shared_ptr<const replay::Receipt>& receipt : account.receipts) {
    if (receipt->number > number) {
      send_receipt(peer, *receipt, true);
    }
  }
  if (account.receipts.empty() && account.last_batch > number) {
    repeat(peer, account.last_batch);
  }
}

void BatchDesk::repeat(Peer& peer, std::uint64_t number) {
  const auto& receipts = account_of(peer.line.name).receipts;
  const auto found =
      std::partition_point(receipts.begin(), receipts.end(),
                           [&](const auto& receipt) { return receipt->number < number; });
  send_receipt(
      peer,
      found != receipts.end() && (*found)->number == number ? **found : replay::Receipt{number},
      true);
}

void BatchDesk::acknowledge(const TickNews& news) {
  accounts_.post(news.postings, tick_rate_);
  for (std::size_t index = 0; index < news.tickets.size(); ++index) {
    const Ticket& ticket = news.tickets[index];
    const replay::Receipt& receipt = *news.postings.batches[index].receipt;
    total_load_ -= ticket.load;
    if (Peer* sender = peers_.find(ticket.peer)) {
      sender->load -= ticket.load;
    }
    if (const auto last = waiting_.find(ticket.line.name);
        last != waiting_.end() && last->second.number == receipt.number) {
      waiting_.erase(last);
    }
    if (Peer* heir = peers_.find(ticket.line)) {
      send_receipt(*heir, receipt, false);
    }
  }
}

void BatchDesk::release(v1::ClockMode clock) {
  // Those after the last one served go first, so that a full queue starves nobody.
  std::map<PeerId, Peer>& all = peers_.all();
  const auto turn = all.upper_bound(last_submitter_);
  const auto resume = [&](auto& entry) {
    if (entry.second.held) {
      submit_if_room(entry.second, clock);
    }
    entry.second.link.resume();
  };
  std::for_each(turn, all.end(), resume);
  std::for_each(all.begin(), turn, resume);
}

void BatchDesk::send_receipt(Peer& peer, const replay::Receipt& receipt, bool is_repeated) {
  v1::ServerMessage message;
  v1::Acknowledgement& answer = *message.mutable_acknowledgement();
  answer.set_number(receipt.number);
  answer.set_tick(raw(receipt.tick));
  answer.set_repeated(is_repeated);
  answer.set_forgotten(receipt.tick == Tick{});
  answer.set_set_aside(receipt.is_set_aside);
  for (const sim::CommandResult& result : receipt.results) {
    wire::encode(result, *answer.add_results());
  }
  peers_.answer(peer, message);
}

}  // namespace throng::net
