#include "tactics/page_sums.hpp"

// Highway compiles this file once for each vector target, by including it again.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tactics/page_sums.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::tactics::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<std::int32_t, nav::tile_side>;

void add_in_lanes(Page& page, std::span<const Line> lines, std::int32_t units) {
  const Tag tag;
  const hn::Rebind<std::uint16_t, Tag> narrow;
  // It rounds the size down, so that a stamp and its opposite cancel.
  const auto size = hn::Set(tag, std::abs(units));
  const auto sign = hn::Set(tag, units < 0 ? -1 : 1);
  const auto most = hn::Set(tag, most_units - 1);
  for (const Line& line : lines) {
    auto* values = reinterpret_cast<std::int32_t*>(&page[std::size_t{line.place} * nav::tile_side]);
    for (std::size_t at = 0; at < nav::tile_side; at += hn::Lanes(tag)) {
      const auto weights = hn::PromoteTo(tag, hn::LoadU(narrow, &line.weights[at]));
      const auto added = hn::Mul(hn::ShiftRight<weight_bits>(hn::Mul(weights, size)), sign);
      const auto sum = hn::Add(hn::LoadU(tag, values + at), added);
      hn::StoreU(hn::Min(hn::Max(sum, hn::Neg(most)), most), tag, values + at);
    }
  }
}

bool ease_in_lanes(Page& page, const Page& targets, float share) {
  const Tag tag;
  const hn::Rebind<float, Tag> real;
  auto* values = reinterpret_cast<std::int32_t*>(page.data());
  auto any = hn::Zero(tag);
  for (std::size_t at = 0; at < page.size(); at += hn::Lanes(tag)) {
    const auto target = hn::LoadU(tag, reinterpret_cast<const std::int32_t*>(&targets[at]));
    const auto gap = hn::ConvertTo(real, hn::Sub(hn::LoadU(tag, values + at), target));
    const auto value = hn::Add(target, hn::ConvertTo(tag, hn::Mul(gap, hn::Set(real, share))));
    hn::StoreU(value, tag, values + at);
    any = hn::Or(any, value);
  }
  return !hn::AllTrue(tag, hn::Eq(any, hn::Zero(tag)));
}

}  // namespace throng::tactics::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace throng::tactics {

HWY_EXPORT(add_in_lanes);
HWY_EXPORT(ease_in_lanes);

void add_lines(Page& page, std::span<const Line> lines, std::int32_t units) {
  HWY_DYNAMIC_DISPATCH(add_in_lanes)(page, lines, units);
}

bool ease_page(Page& page, const Page& targets, float share) {
  return HWY_DYNAMIC_DISPATCH(ease_in_lanes)(page, targets, share);
}

}  // namespace throng::tactics
#endif
