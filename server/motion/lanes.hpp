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
