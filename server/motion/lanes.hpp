/// Vectors with one body in each lane, and the ways into and out of them. Highway has a kernel's
/// source include this once for each target, after `hwy/highway.h`, hence the guard that toggles.
#if defined(THRONG_MOTION_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_MOTION_LANES
#undef THRONG_MOTION_LANES
#else
#define THRONG_MOTION_LANES
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>
#include <cstring>

#include "core/vec.hpp"

HWY_BEFORE_NAMESPACE();
namespace throng::motion::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, 16>;
using WordTag = hn::RebindToUnsigned<Tag>;
using Lanes = hn::Vec<Tag>;
using Words = hn::Vec<WordTag>;
using Mask = hn::Mask<Tag>;
constexpr Tag tag;
constexpr WordTag word_tag;
constexpr std::uint32_t width = hn::MaxLanes(tag);

HWY_INLINE Lanes all(float value) {
  return hn::Set(tag, value);
}

// These choose as std::max and std::min do. Highway's own differ between targets for zeros of
// opposite signs.

HWY_INLINE Lanes larger(Lanes left, Lanes right) {
  return hn::IfThenElse(left < right, right, left);
}

HWY_INLINE Lanes smaller(Lanes left, Lanes right) {
  return hn::IfThenElse(right < left, right, left);
}

HWY_INLINE Lanes clamped(Lanes value, Lanes least, Lanes most) {
  return smaller(larger(value, least), most);
}

/// The bits of a word that stand for one vector's lanes.
constexpr std::uint64_t lane_bits = (std::uint64_t{1} << width) - 1;

HWY_INLINE std::uint64_t bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return (bytes[0] | std::uint64_t{bytes[1]} << 8U) & lane_bits;
}

/// From the lowest bits.
HWY_INLINE Mask mask_of(std::uint64_t bits) {
  HWY_ALIGN static constexpr std::array<std::uint32_t, 16> each{
      1U << 0U, 1U << 1U, 1U << 2U,  1U << 3U,  1U << 4U,  1U << 5U,  1U << 6U,  1U << 7U,
      1U << 8U, 1U << 9U, 1U << 10U, 1U << 11U, 1U << 12U, 1U << 13U, 1U << 14U, 1U << 15U};
  return hn::RebindMask(tag, hn::TestBit(hn::Set(word_tag, static_cast<std::uint32_t>(bits)),
                                         hn::Load(word_tag, each.data())));
}

/// A `Vec2` in each lane. Its arithmetic rounds as that one's does.
struct Flats {
  Lanes x, z;
};

HWY_INLINE Flats plus(const Flats& a, const Flats& b) {
  return {a.x + b.x, a.z + b.z};
}
HWY_INLINE Flats minus(const Flats& a, const Flats& b) {
  return {a.x - b.x, a.z - b.z};
}
HWY_INLINE Flats times(const Flats& a, Lanes factor) {
  return {a.x * factor, a.z * factor};
}
HWY_INLINE Lanes dots(const Flats& a, const Flats& b) {
  return a.x * b.x + a.z * b.z;
}
HWY_INLINE Lanes lengths(const Flats& a) {
  return hn::Sqrt(dots(a, a));
}
HWY_INLINE Flats choose(Mask mask, const Flats& yes, const Flats& no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.z, no.z)};
}

// From rows of a column that follow one another.

HWY_INLINE Lanes load(const float& first) {
  return hn::LoadU(tag, &first);
}

HWY_INLINE Flats load(const Vec2& first) {
  Flats flats;
  hn::LoadInterleaved2(tag, &first.x, flats.x, flats.z);
  return flats;
}

struct Points {
  Flats flat;
  Lanes y;
};

HWY_INLINE Points load(const Vec3& first) {
  Points points;
  hn::LoadInterleaved3(tag, &first.x, points.flat.x, points.y, points.flat.z);
  return points;
}

/// Four floats that follow one another in each lane's record.
struct Quad {
  Lanes a, b, c, d;
};

/// Where each lane's record lies.
template <typename Record>
using Records = std::array<Record*, width>;

#if HWY_TARGET == HWY_SCALAR

template <typename Record>
HWY_INLINE Quad load_quad(const Records<Record>& records, std::size_t offset) {
  const float* from = reinterpret_cast<const float*>(records[0]) + offset / sizeof(float);
  return {all(from[0]), all(from[1]), all(from[2]), all(from[3])};
}

template <typename Record>
HWY_INLINE void store_quad(const Quad& quad, const Records<Record>& records, std::size_t offset) {
  const std::array values{hn::GetLane(quad.a), hn::GetLane(quad.b), hn::GetLane(quad.c),
                          hn::GetLane(quad.d)};
  std::memcpy(reinterpret_cast<char*>(records[0]) + offset, &values, sizeof(values));
}

#else

/// Transposes each block of four lanes. Two of these and some loads are far quicker than gathers.
HWY_INLINE Quad transposed(const Quad& rows) {
  const Lanes ac_low = hn::InterleaveLower(tag, rows.a, rows.c);
  const Lanes ac_high = hn::InterleaveUpper(tag, rows.a, rows.c);
  const Lanes bd_low = hn::InterleaveLower(tag, rows.b, rows.d);
  const Lanes bd_high = hn::InterleaveUpper(tag, rows.b, rows.d);
  return {hn::InterleaveLower(tag, ac_low, bd_low), hn::InterleaveUpper(tag, ac_low, bd_low),
          hn::InterleaveLower(tag, ac_high, bd_high), hn::InterleaveUpper(tag, ac_high, bd_high)};
}

/// A block from every fourth record.
template <typename Part, typename Record>
HWY_INLINE hn::Vec<Part> load_blocks(Part part, Record* const* records, std::size_t offset) {
  if constexpr (hn::MaxLanes(Part()) == 4) {
    return hn::LoadU(part, reinterpret_cast<const float*>(*records) + offset / sizeof(float));
  } else {
    const hn::Half<Part> half;
    return hn::Combine(part, load_blocks(half, records + hn::MaxLanes(half), offset),
                       load_blocks(half, records, offset));
  }
}

template <typename Part, typename Record>
HWY_INLINE void store_blocks(hn::Vec<Part> blocks, Part part, Record* const* records,
                             std::size_t offset) {
  if constexpr (hn::MaxLanes(Part()) == 4) {
    hn::StoreU(blocks, part, reinterpret_cast<float*>(*records) + offset / sizeof(float));
  } else {
    const hn::Half<Part> half;
    store_blocks(hn::LowerHalf(half, blocks), half, records, offset);
    store_blocks(hn::UpperHalf(half, blocks), half, records + hn::MaxLanes(half), offset);
  }
}

/// `offset` is in bytes.
template <typename Record>
HWY_INLINE Quad load_quad(const Records<Record>& records, std::size_t offset) {
  return transposed({load_blocks(tag, &records[0], offset), load_blocks(tag, &records[1], offset),
                     load_blocks(tag, &records[2], offset), load_blocks(tag, &records[3], offset)});
}

template <typename Record>
HWY_INLINE void store_quad(const Quad& quad, const Records<Record>& records, std::size_t offset) {
  const Quad rows = transposed(quad);
  store_blocks(rows.a, tag, &records[0], offset);
  store_blocks(rows.b, tag, &records[1], offset);
  store_blocks(rows.c, tag, &records[2], offset);
  store_blocks(rows.d, tag, &records[3], offset);
}

#endif

}  // namespace throng::motion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
