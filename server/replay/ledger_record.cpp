#include "replay/ledger_record.hpp"

#include "throng/v1/log.pb.h"
#include "wire/commands.hpp"

namespace throng::replay {

void encode_ledger(const Ledger& ledger, v1::Ledger& out) {
  out.set_last_event(ledger.last_event);
  for (const Timeline& timeline : ledger.timelines) {
    v1::Timeline& stored = *out.add_timelines();
    stored.set_id(timeline.id);
    stored.set_last_event(timeline.last_event);
  }
  for (const auto& [sender, account] : ledger.accounts.by_sender) {
    v1::Account& stored = *out.add_accounts();
    stored.set_sender(sender);
    stored.set_last_batch(account.last_batch);
    stored.set_session(account.session);
    if (account.confirmed_event) {
      stored.set_confirmed_event(*account.confirmed_event);
    }
    stored.set_heard_at_tick(raw(account.heard_at));
    for (const std::shared_ptr<const Receipt>& receipt : account.receipts) {
      v1::Receipt& kept = *stored.add_receipts();
      kept.set_number(receipt->number);
      kept.set_tick(raw(receipt->tick));
      kept.set_set_aside(receipt->is_set_aside);
      for (const sim::CommandResult& result : receipt->results) {
        wire::encode(result, *kept.add_results());
      }
    }
  }
  for (const auto& [id, holding] : ledger.actors) {
    v1::Holding& stored = *out.add_actors();
    stored.set_id(raw(id));
    stored.set_instance(holding.instance);
    stored.set_sender(holding.sender);
  }
}

Ledger decode_ledger(const v1::Ledger& message) {
  Ledger ledger{.last_event = message.last_event()};
  for (const v1::Account& stored : message.accounts()) {
    Account account{
        stored.last_batch(), stored.session(),
        stored.has_confirmed_event() ? std::optional(stored.confirmed_event()) : std::nullopt,
        Tick{stored.heard_at_tick()}};
    for (const v1::Receipt& kept : stored.receipts()) {
      Receipt receipt{kept.number(), Tick{kept.tick()}, {}, kept.set_aside()};
      for (const v1::CommandResult& result : kept.results()) {
        receipt.results.push_back(wire::decode(result));
      }
      account.weight += 1 + receipt.results.size();
      account.receipts.push_back(std::make_shared<const Receipt>(std::move(receipt)));
    }
    ledger.accounts.by_sender[stored.sender()] = std::move(account);
  }
  for (const v1::Holding& stored : message.actors()) {
    ledger.actors[EntityId{stored.id()}] = {stored.instance(), stored.sender()};
  }
  for (const v1::Timeline& stored : message.timelines()) {
    ledger.timelines.push_back({stored.id(), stored.last_event()});
  }
  return ledger;
}

}  // namespace throng::replay
