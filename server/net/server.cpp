#include "net/server.hpp"

#include <fmt/format.h>

#include "content/files.hpp"
#include "net/pages.hpp"

namespace throng::net {
namespace {

constexpr const char* index_page =
    "Throng\n\n"
    "/         the viewer\n"
    "/ws       the protocol, on a WebSocket\n"
    "/healthz  200 unless a tick hangs\n"
    "/readyz   200 once clients are served\n"
    "/metrics  for Prometheus\n";

Ports ports_of(const ServerOptions& options) {
  Ports ports = options.ports;
  ports.may_be_public |= !options.tokens.is_empty();
  return ports;
}

}  // namespace

Server::Server(ServerOptions options)
    : options_(std::move(options)),
      transport_(ports_of(options_), options_.limits,
                 [this](const WebRequest& request) { return answer(request); }),
      desks_(options_.log, [this](PeerId peer, v1::Reply reply) {
        transport_.post(
            [this, peer, reply = std::move(reply)] { hub_->deliver_reply(peer, reply); });
      }) {}

Server::~Server() {
  fail("its own output says why");
}

void Server::stand_by() {
  transport_.post([this] {
    transport_.admit_to(lobby_.emplace(
        Peers(options_.limits, exchange_, metrics_, options_.notify, options_.cluster),
        options_.tokens, *options_.cluster));
  });
}

void Server::start(Past past, News first) {
  exchange_.publish(first);
  transport_.post([this, past = std::move(past)]() mutable {
    hub_.emplace(
        HubParts{options_.limits, options_.tokens, exchange_, metrics_, desks_, options_.cluster},
        std::move(past), options_.notify);
    hub_->take_news();
    transport_.admit_to(*hub_);
  });
}

void Server::publish(News news) {
  transport_.rethrow_failure();
  if (exchange_.publish(news)) {
    transport_.post([this] {
      hub_->take_news();
      if (!std::exchange(is_serving_, true)) {
        serve();
      }
    });
  }
}

void Server::serve() {
  is_serving_ = hub_->serve_some();
  if (is_serving_) {
    transport_.post([this] { serve(); });
  }
}

void Server::stop() {
  end(Refusal::server_stopping, "the server is stopping");
}

void Server::send_elsewhere() {
  end(Refusal::elsewhere, "this worker has the zone no longer");
}

void Server::fail(const std::string& reason) {
  end(Refusal::server_failed,
      "the server has failed: " + (content::is_utf8(reason) ? reason : "its own output says why"));
}

void Server::end(Refusal refusal, const std::string& reason) {
  transport_.stop([this, refusal, &reason] {
    if (lobby_) {
      lobby_->refuse_all(refusal, reason);
    }
    if (hub_) {
      while (hub_->serve_some()) {
      }
      hub_->refuse_all(refusal, reason);
    }
  });
}

WebResponse Server::answer(const WebRequest& request) {
  if (request.method != "GET" && request.method != "HEAD") {
    return {405, "only GET and HEAD are served\n"};
  }
  if (request.path == "/ws") {
    return answer_socket(request);
  }
  if (request.path == "/metrics") {
    if (hub_) {
      hub_->count_entities();
    }
    return {200, metrics_.render(options_.cluster), "text/plain; version=0.0.4; charset=utf-8"};
  }
  if (request.path != "/healthz" && request.path != "/readyz") {
    return find_page(request.path).value_or(WebResponse{404, index_page});
  }
  // A worker's tick may rightly wait for NATS.
  if (options_.cluster != nullptr ? options_.cluster->hangs()
                                  : metrics_.time_in_tick() > longest_healthy_tick) {
    return {503, "a tick hangs\n"};
  }
  return request.path == "/healthz" || hub_ || lobby_ ? WebResponse{200, "ok\n"}
                                                      : WebResponse{503, "loading\n"};
}

WebResponse Server::answer_socket(const WebRequest& request) {
  if (const std::string objection = options_.guard.objection_to(request.host, request.origin);
      !objection.empty()) {
    ++metrics_.refusals[raw(Refusal::unauthorised)];
    if (options_.notify) {
      options_.notify(fmt::format("refused a WebSocket from {}: {}", request.address, objection));
    }
    return {403, "refused: " + objection + "\n"};
  }
  if (!request.wants_socket) {
    return {426, "this is a WebSocket\n"};
  }
  return hub_ || lobby_ ? WebResponse{101} : WebResponse{503, "loading\n"};
}

}  // namespace throng::net
