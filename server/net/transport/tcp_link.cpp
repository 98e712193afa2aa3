/// Frames on a bare stream: each is a varint length, and then a message.

#include <array>

#include "net/transport/queued_link.hpp"
#include "wire/framing.hpp"

namespace throng::net {
namespace {

class TcpLink final : public QueuedLink {
 public:
  using QueuedLink::QueuedLink;

 private:
  void shake_hands(Completion done) override { channel().open(std::move(done)); }

  void read(Completion done) override {
    channel().async_read_some(asio::buffer(block_),
                              [this, done = std::move(done)](ErrorCode error, std::size_t size) {
                                frames_.append({block_.data(), size});
                                done(error, size);
                              });
  }

  void write(std::string_view frames, Completion done) override {
    channel().async_write_some(asio::buffer(frames), std::move(done));
  }

  std::optional<std::string_view> next_message(std::size_t max_bytes) override {
    return frames_.next(max_bytes);
  }

  bool has_part_of_message() const override { return !frames_.is_empty(); }
  void discard_input() override { frames_ = {}; }
  void say_goodbye() override { channel().end_writing(); }

  std::array<char, 16384> block_{};
  wire::FrameReader frames_;
};

}  // namespace

void open_tcp_link(std::unique_ptr<Channel> channel, Switchboard& switchboard,
                   const Limits& limits) {
  std::make_shared<TcpLink>(std::move(channel), switchboard, limits)->open();
}

}  // namespace throng::net
