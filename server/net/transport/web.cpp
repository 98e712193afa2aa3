#include "net/transport/web.hpp"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "core/error.hpp"
#include "net/transport/queued_link.hpp"

namespace throng::net {

namespace beast = boost::beast;
namespace http = beast::http;

// Beast finds these two by their names.

void beast_close_socket(Channel& channel) {
  channel.close();
}

template <typename Handler>
void async_teardown(beast::role_type /*role*/, Channel& channel, Handler handler) {
  channel.end_writing();
  asio::post(channel.get_executor(), [done = std::move(handler)]() mutable { done(ErrorCode()); });
}

namespace {

using HttpRequest = http::request<http::empty_body>;

constexpr std::uint32_t max_head_bytes = 16384;

class WebLink final : public QueuedLink {
 public:
  WebLink(std::unique_ptr<Channel> opened, Switchboard& switchboard, const Limits& limits,
          HttpRequest request)
      : QueuedLink(std::move(opened), switchboard, limits),
        request_(std::move(request)),
        socket_(channel()) {
    socket_.binary(true);
    socket_.auto_fragment(false);
    // The limit is kept here, so that the client is told of it as on any other link.
    socket_.read_message_max(0);
  }

 private:
  void shake_hands(Completion done) override { socket_.async_accept(request_, std::move(done)); }

  void read(Completion done) override {
    if (std::exchange(is_taken_, false)) {
      input_.clear();
    }
    socket_.async_read_some(input_, 65536,
                            [this, done = std::move(done)](ErrorCode error, std::size_t size) {
                              is_whole_ = !error && socket_.is_message_done();
                              done(error, size);
                            });
  }

  void write(std::string_view frames, Completion done) override {
    google::protobuf::io::CodedInputStream head(
        reinterpret_cast<const std::uint8_t*>(frames.data()),
        static_cast<int>(std::min<std::size_t>(frames.size(), 5)));
    std::uint32_t length = 0;
    head.ReadVarint32(&length);
    const std::size_t start = head.CurrentPosition();
    socket_.async_write(asio::buffer(frames.substr(start, length)),
                        [done = std::move(done), start](ErrorCode error, std::size_t size) {
                          done(error, start + size);
                        });
  }

  std::optional<std::string_view> next_message(std::size_t max_bytes) override {
    if (!is_taken_ && input_.size() > max_bytes) {
      throw InputError(fmt::format("a message is over the limit of {} bytes", max_bytes));
    }
    if (!std::exchange(is_whole_, false)) {
      return std::nullopt;
    }
    is_taken_ = true;
    if (socket_.got_text()) {
      refuse(Refusal::malformed, "a message is text; send each throng.v1.ClientMessage as binary");
      return std::nullopt;
    }
    return std::string_view(static_cast<const char*>(input_.data().data()), input_.size());
  }

  bool has_part_of_message() const override { return !is_taken_ && input_.size() > 0; }
  void discard_input() override { is_taken_ = true; }

  void say_goodbye() override {
    socket_.async_close(beast::websocket::close_code::normal,
                        while_open([this](ErrorCode, std::size_t) { close(); }));
  }

  HttpRequest request_;
  beast::websocket::stream<Channel&, false> socket_;
  beast::flat_buffer input_;
  bool is_whole_ = false;
  bool is_taken_ = false;
};

}  // namespace

/// Its pending handlers own it.
class WebServer::Visit : public std::enable_shared_from_this<Visit> {
 public:
  Visit(WebServer& server, std::unique_ptr<Channel> channel)
      : server_(server), channel_(std::move(channel)), timer_(channel_->get_executor()) {}

  void begin() {
    place_ = server_.visits_.insert(server_.visits_.end(), this);
    timer_.expires_after(server_.limits_.hello_time);
    timer_.async_wait(then(&Visit::end));
    channel_->open(then(&Visit::read));
  }

  void end() {
    if (place_) {
      server_.visits_.erase(*std::exchange(place_, {}));
      timer_.cancel();
      if (channel_) {
        channel_->close();
      }
    }
  }

 private:
  /// A handler that goes on with `next`, or ends the visit after a fault.
  Completion then(void (Visit::*next)()) {
    return Completion(std::in_place,
                      [self = shared_from_this(), next](ErrorCode error, std::size_t /*size*/) {
                        if (error) {
                          self->end();
                        } else if (self->place_) {
                          (*self.*next)();
                        }
                      });
  }

  void read() {
    if (channel_->lacks_tls()) {
      return respond({400, "this port wants TLS\n"});
    }
    parser_.header_limit(max_head_bytes);
    http::async_read_header(
        *channel_, input_, parser_,
        [self = shared_from_this()](ErrorCode error, std::size_t /*size*/) {
          if (self->place_ &&
              error.category() == http::make_error_code(http::error::bad_method).category()) {
            self->respond({400, "that is not an HTTP request, or its head is too long\n"});
          } else {
            self->then (&Visit::answer)(error);
          }
        });
  }

  void answer() {
    const HttpRequest& request = parser_.get();
    const std::string target(request.target());
    WebResponse response =
        server_.handler_({std::string(request.method_string()), target.substr(0, target.find('?')),
                          std::string(request[http::field::host]),
                          request.count(http::field::origin) > 0
                              ? std::optional(std::string(request[http::field::origin]))
                              : std::nullopt,
                          beast::websocket::is_upgrade(request), channel_->address()});
    if (response.status == 101) {
      std::make_shared<WebLink>(std::move(channel_), *server_.switchboard_, server_.limits_,
                                parser_.release())
          ->open();
      return end();
    }
    respond(std::move(response));
  }

  void respond(WebResponse response) {
    response_.result(response.status);
    response_.set(http::field::content_type, response.type);
    response_.set(http::field::cache_control, "no-store");
    // The viewer can command the world, so no other site may frame it.
    response_.set(http::field::x_frame_options, "DENY");
    response_.set("X-Content-Type-Options", "nosniff");
    response_.keep_alive(false);
    response_.content_length(response.body.size());
    if (parser_.get().method() != http::verb::head) {
      response_.body() = std::move(response.body);
    }
    http::async_write(*channel_, response_, then(&Visit::linger));
  }

  /// Closing with bytes unread would reset the connection, and could lose the response.
  void linger() {
    channel_->end_writing();
    input_.clear();
    channel_->async_read_some(input_.prepare(4096), then(&Visit::linger));
  }

  WebServer& server_;
  std::unique_ptr<Channel> channel_;
  asio::steady_timer timer_;
  std::optional<std::list<Visit*>::iterator> place_;
  beast::flat_buffer input_;
  http::request_parser<http::empty_body> parser_;
  http::response<http::string_body> response_;
};

void WebServer::serve(std::unique_ptr<Channel> channel) {
  if (visits_.size() >= limits_.strangers) {
    visits_.front()->end();
  }
  std::make_shared<Visit>(*this, std::move(channel))->begin();
}

void WebServer::close() {
  while (!visits_.empty()) {
    visits_.front()->end();
  }
}

}  // namespace throng::net
