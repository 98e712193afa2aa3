/// What both ends of the packed encoding must agree on. It needs only the standard library, so that
/// the client library can use it too.
///
/// The columns are Exp-Golomb codes, high bit first, `count` in each:
///
///     gap     the entities passed over since the last one, among all that the client has, by id
///     vx, vz  velocity, less the last
///     x, z    position, less the last and the new velocity's stride
///     y       height, less the last and the last rise
///     yaw     degrees, less the last, the shorter way round
///
/// All but the gaps are signed, and go 0, -1, 1, -2. An entity that enters begins with all at 0.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace throng::wire {

/// A step of velocity is this many steps of position a second.
constexpr int velocity_steps = 10;
/// A stride counts in this many parts of a step of position, for each step of velocity.
constexpr int stride_bits = 8;

/// What the signed columns hold of one entity, in their order.
using Residuals = std::array<std::int32_t, 6>;

/// An entity's motion in steps.
struct Steps {
  std::int32_t vx = 0;
  std::int32_t vz = 0;
  std::int32_t x = 0;
  std::int32_t z = 0;
  std::int32_t y = 0;
  /// From 0 to 359.
  std::int32_t yaw = 0;

  /// With no branch for each field, as which of them differs is a matter of chance.
  bool differs_from(const Steps& other) const {
    return ((vx ^ other.vx) | (vz ^ other.vz) | (x ^ other.x) | (z ^ other.z) | (y ^ other.y) |
            (yaw ^ other.yaw)) != 0;
  }
};

/// What each end remembers of one entity.
struct Prediction {
  Steps last;
  std::int32_t rise = 0;

  Residuals residuals(const Steps& next, std::uint32_t stride) const {
    return {next.vx - last.vx,
            next.vz - last.vz,
            narrow(next.x - ahead(last.x, next.vx, stride)),
            narrow(next.z - ahead(last.z, next.vz, stride)),
            next.y - last.y - rise,
            (next.yaw - last.yaw + 540) % 360 - 180};
  }

  /// Any residuals are safe: sums that no server would send wrap round.
  Steps restore(const Residuals& residuals, std::uint32_t stride) const {
    const std::int32_t vx = narrow(std::int64_t{last.vx} + residuals[0]);
    const std::int32_t vz = narrow(std::int64_t{last.vz} + residuals[1]);
    return {vx,
            vz,
            narrow(ahead(last.x, vx, stride) + residuals[2]),
            narrow(ahead(last.z, vz, stride) + residuals[3]),
            narrow(std::int64_t{last.y} + rise + residuals[4]),
            (last.yaw + residuals[5] % 360 + 360) % 360};
  }

  void advance(const Steps& next, bool is_entering) {
    rise = is_entering ? 0 : narrow(std::int64_t{next.y} - last.y);
    last = next;
  }

 private:
  static std::int32_t narrow(std::int64_t value) { return static_cast<std::int32_t>(value); }

  static std::int64_t ahead(std::int32_t place, std::int32_t velocity, std::uint32_t stride) {
    return place + ((std::int64_t{velocity} * stride + (1 << (stride_bits - 1))) >> stride_bits);
  }
};

/// Most codes are short, and without a newer instruction than x86-64 promises, a table is the
/// quicker.
constexpr std::array<std::uint8_t, 256> byte_widths = [] {
  std::array<std::uint8_t, 256> widths{};
  for (unsigned byte = 0; byte < widths.size(); ++byte) {
    widths[byte] = static_cast<std::uint8_t>(std::bit_width(byte));
  }
  return widths;
}();

class CodeWriter {
 public:
  /// It writes to `buffer`, which it first makes large enough for `codes` of any size.
  CodeWriter(std::string& buffer, std::size_t codes) {
    buffer.resize(std::max(buffer.size(), 8 * codes + 8));
    first_ = next_ = buffer.data();
  }

  /// Below 2^32 - 1.
  void put(std::uint32_t value) {
    if (value < 255) {
      return put_bits(value + 1, 2 * byte_widths[value + 1] - 1);
    }
    const int width = std::bit_width(value + 1);
    put_bits(0, width - 1);
    put_bits(value + 1, width);
  }

  void put_signed(std::int32_t value) {
    put(static_cast<std::uint32_t>(value) << 1U ^ static_cast<std::uint32_t>(value >> 31));
  }

  std::string_view finish() {
    const int bytes = (pending_ + 7) / 8;
    put_bits(0, 32 - pending_);
    return {first_, next_ - 4 + bytes};
  }

 private:
  void put_bits(std::uint32_t value, int count) {
    word_ = word_ << count | value;
    pending_ += count;
    if (pending_ >= 32) {
      pending_ -= 32;
      const std::uint32_t bytes = __builtin_bswap32(static_cast<std::uint32_t>(word_ >> pending_));
      std::memcpy(next_, &bytes, sizeof bytes);
      next_ += sizeof bytes;
    }
  }

  char* first_;
  char* next_;
  std::uint64_t word_ = 0;
  int pending_ = 0;
};

class CodeReader {
 public:
  explicit CodeReader(std::string_view bytes) : bytes_(bytes) {}

  std::uint32_t take() {
    if (at_ + 15 > good_until_) {
      word_ = peek();
      good_until_ = at_ + 57;
    }
    if (const std::uint64_t first = word_ >> 56U; first != 0) {
      const int length = 17 - 2 * byte_widths[first];
      const auto value = static_cast<std::uint32_t>(word_ >> (64 - length));
      word_ <<= length;
      at_ += length;
      return value - 1;
    }
    const int zeros = std::countl_zero(peek() | std::uint64_t{1} << 31U);
    is_damaged_ |= zeros == 32;
    at_ += zeros;
    const std::uint64_t value = peek() >> (63 - zeros);
    at_ += zeros + 1;
    good_until_ = 0;
    return static_cast<std::uint32_t>(value - 1);
  }

  std::int32_t take_signed() {
    const std::uint32_t value = take();
    return static_cast<std::int32_t>(value >> 1U ^ (0U - (value & 1U)));
  }

  /// Whether every code that was taken was there.
  bool is_sound() const { return !is_damaged_ && at_ <= 8 * bytes_.size(); }

 private:
  /// The next 57 bits at least, with zeros past the end.
  std::uint64_t peek() const {
    std::uint64_t word = 0;
    if (const std::size_t byte = at_ / 8; byte + sizeof word <= bytes_.size()) {
      std::memcpy(&word, &bytes_[byte], sizeof word);
    } else if (byte < bytes_.size()) {
      std::memcpy(&word, &bytes_[byte], bytes_.size() - byte);
    }
    return __builtin_bswap64(word) << at_ % 8;
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  /// The bits from `at_` on, of which those before `good_until_` count.
  std::uint64_t word_ = 0;
  std::size_t good_until_ = 0;
  bool is_damaged_ = false;
};

}  // namespace throng::wire
