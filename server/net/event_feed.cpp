#include "net/event_feed.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace throng::net {
namespace {

/// A client that is catching up is sent about this much at a time.
constexpr std::size_t event_helping_bytes = std::size_t{256} << 10U;

}  // namespace

void EventFeed::listen(Peer& peer, const v1::Listen& request,
                       std::optional<std::uint64_t> confirmed) {
  if (request.instances_size() > static_cast<int>(max_subscriptions)) {
    return peers_.refuse(
        peer, Refusal::invalid,
        fmt::format("listen to at most {} instances by name, or to all", max_subscriptions));
  }
  const std::uint64_t after =
      request.has_after() ? request.after() : confirmed.value_or(history_.last());
  const bool is_lost = !history_.reaches(after) || !stands(peer, request.timeline(), after);
  peer.last_event = peer.last_event_told = is_lost ? history_.last() : after;
  peer.heard_instances = {request.instances().begin(), request.instances().end()};
  if (is_lost) {
    ++metrics_.resynchronisations;
    for (auto& [instance, subscription] : peer.subscriptions) {
      subscription.restart();
    }
  }
  v1::ServerMessage message;
  message.mutable_listening()->set_after(*peer.last_event);
  message.mutable_listening()->set_resynchronised(is_lost);
  peers_.answer(peer, message);
}

bool EventFeed::stands(const Peer& peer, std::uint64_t timeline, std::uint64_t event) const {
  const auto covers = [&](const replay::Timeline& each) {
    return each.id == timeline && event <= each.last_event;
  };
  return timeline == 0 || timeline == timeline_ ||
         (!peer.has_lost_batches && std::any_of(earlier_.begin(), earlier_.end(), covers));
}

bool EventFeed::serve(Peer& peer, Tick now) {
  if (!peer.last_event) {
    return true;
  }
  std::uint64_t& last = *peer.last_event;
  if (!history_.reaches(last)) {
    peers_.refuse(peer, Refusal::too_slow, "the client is too far behind in reading events");
    return false;
  }
  for (std::size_t bytes = 0;
       last < history_.last() && bytes < event_helping_bytes && !peer.link.is_behind();) {
    const replay::EventBlock& block = *history_.after(last);
    if (peer.heard_instances.empty() || peer.heard_instances.contains(block.instance)) {
      peers_.send(peer, block.first > last ? std::string_view(block.message)
                                           : std::string_view(block.message_after(last)));
      bytes += block.message.size();
      peer.last_event_told = block.last;
    }
    last = block.last;
  }
  // Otherwise its place would grow too old to resume from while its own worlds are quiet.
  if (peer.last_event_told < last && now >= peer.told_at + tick_rate_ && !peer.link.is_behind()) {
    v1::ServerMessage message;
    message.mutable_events()->set_tick(raw(now));
    message.mutable_events()->set_first(last + 1);
    peers_.send(peer, message.SerializeAsString());
    peer.last_event_told = last;
    peer.told_at = now;
  }
  return last == history_.last();
}

}  // namespace throng::net
