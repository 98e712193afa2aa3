#include "net/live_world.hpp"
#include "net/loopback.hpp"
#include "net/pages.hpp"
#include "support/catch.hpp"

namespace throng::net {
namespace {

using test::BareSocket;
using test::http_get;
using test::LiveWorld;

/// Just enough of RFC 6455, with a mask of zeros.
class WebSocket {
 public:
  explicit WebSocket(LiveWorld& live, const std::string& headers = "Host: localhost\r\n")
      : socket_(BareSocket::connected_to(live.server().http_address().port)) {
    socket_.write("GET /ws HTTP/1.1\r\n" + headers +
                  "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                  "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    for (std::string more = " "; !head.ends_with("\r\n\r\n") && !more.empty(); head += more) {
      more = socket_.read(1);
    }
  }

  /// `first` is the frame's first byte. The payload is under 64 KiB.
  void send_frame(unsigned first, const std::string& payload) const {
    const std::size_t size = payload.size();
    const std::string length =
        size < 126 ? std::string{static_cast<char>(0x80 | size)}
                   : std::string{'\xFE', static_cast<char>(size >> 8U), static_cast<char>(size)};
    socket_.write(static_cast<char>(first) + length + std::string(4, '\0') + payload);
  }

  void send(const std::string& text) const {
    send_frame(0x82, test::from_text<v1::ClientMessage>(text).SerializeAsString());
  }

  v1::ServerMessage receive() const {
    const std::string opening = socket_.read(2);
    REQUIRE(opening.at(0) == '\x82');
    const std::string length =
        opening.at(1) == 126 ? socket_.read(2) : std::string{'\0', opening.at(1)};
    v1::ServerMessage message;
    REQUIRE(message.ParseFromString(socket_.read(static_cast<unsigned char>(length.at(0)) * 256U +
                                                 static_cast<unsigned char>(length.at(1)))));
    return message;
  }

  std::string head;

 private:
  BareSocket socket_;
};

}  // namespace

TEST_CASE("a server is healthy from its start, and ready once it has a world") {
  const Server loading(ServerOptions{{{"127.0.0.1", 0}}});
  CHECK_THAT(http_get(loading.http_address().port, "/healthz"), contains("200 OK"));
  CHECK_THAT(http_get(loading.http_address().port, "/readyz"), contains("503"));
  LiveWorld live;
  CHECK_THAT(http_get(live.server().http_address().port, "/readyz?probe"), contains("200 OK"));
  CHECK_THAT(http_get(live.server().http_address().port, "/nothing"), contains("404"));
  live.server().metrics().begin_tick(Metrics::Clock::now() - std::chrono::seconds(61));
  CHECK_THAT(http_get(live.server().http_address().port, "/healthz"), contains("503"));
}

TEST_CASE("the root is the viewer, or else says that it was left out, and no site may frame it") {
  const Server server(ServerOptions{{{"127.0.0.1", 0}}});
  const std::uint16_t port = server.http_address().port;
  CHECK_THAT(http_get(port, "/"),
             contains("200 OK") && contains("X-Frame-Options: DENY") &&
                 contains(has_viewer() ? "viewer.js" : "The viewer was left out"));
  CHECK_THAT(http_get(port, "/viewer.js"), contains(has_viewer() ? "text/javascript" : "404"));
}

TEST_CASE("metrics count ticks, NPCs, commands, clients and refusals") {
  LiveWorld live;
  const auto game = live.connect("role: ROLE_GAME");
  CHECK_THROWS(live.connect("role: 9"));
  live.tick({test::despawn("ox"), test::despawn("ox")});
  live.tick();
  const std::string text = http_get(live.server().http_address().port, "/metrics");
  for (const char* line :
       {"throng_tick 2", "throng_npcs_awake 20", "throng_commands_total 2",
        "throng_commands_refused_total 1", "throng_events_total 1",
        R"(throng_clients{role="game"} 1)", R"(throng_disconnections_total{code="invalid"} 1)",
        R"(throng_tick_duration_seconds_bucket{le="+Inf"} 2)",
        "# TYPE throng_sent_bytes_total counter"}) {
    CHECK_THAT(text, contains(std::string("\n") + line + "\n"));
  }
}

TEST_CASE("a WebSocket carries the protocol, a message to a frame or in fragments") {
  LiveWorld live;
  const WebSocket socket(live);
  CHECK_THAT(socket.head, contains("101"));
  socket.send("hello {protocol_version: 1}");
  CHECK(socket.receive().welcome().tick_rate() == 100);
  const std::string batch =
      test::from_text<v1::ClientMessage>("batch {number: 1 commands {despawn {key: 'ox'}}}")
          .SerializeAsString();
  socket.send_frame(0x02, batch.substr(0, 5));
  socket.send_frame(0x80, batch.substr(5));
  live.tick_with_inputs();
  CHECK(socket.receive().acknowledgement().results(0).id() == 1);
  socket.send("subscribe {everything: true}");
  CHECK(socket.receive().has_instance());
  CHECK(socket.receive().snapshot().entered_size() == 20);
  live.server().stop();
  CHECK(socket.receive().refusal().code() == v1::REFUSAL_CODE_SERVER_STOPPING);
}

TEST_CASE("a WebSocket from a stray page is refused, and so are text and oversized messages") {
  LiveWorld live;
  CHECK_THAT(WebSocket(live, "Host: localhost\r\nOrigin: https://stray.example\r\n").head,
             contains("403"));
  CHECK_THAT(WebSocket(live, "Host: rebound.example\r\n").head, contains("403"));
  const WebSocket talker(live);
  talker.send_frame(0x81, "hello");
  CHECK(talker.receive().refusal().code() == v1::REFUSAL_CODE_MALFORMED);
  const WebSocket flooder(live);
  flooder.send_frame(0x02, std::string(max_hello_bytes + 1, 'x'));
  CHECK(flooder.receive().refusal().code() == v1::REFUSAL_CODE_TOO_LARGE);
}

TEST_CASE("silent HTTP connections are dropped, by their number or their age") {
  test::LiveOptions options;
  const bool is_by_number = GENERATE(false, true);
  if (is_by_number) {
    options.limits.strangers = 1;
  } else {
    options.limits.hello_time = std::chrono::milliseconds(20);
  }
  LiveWorld live(options);
  const BareSocket silent(BareSocket::connected_to(live.server().http_address().port));
  silent.write("GET /healthz HT");
  if (is_by_number) {
    CHECK_THAT(http_get(live.server().http_address().port, "/healthz"), contains("200 OK"));
  }
  CHECK(silent.read(1).empty());
}

}  // namespace throng::net
