#include "tactics/formations.hpp"

#include <fmt/core.h>

#include "core/trig.hpp"
#include "nav/mesh/query.hpp"

namespace throng::tactics {
namespace {

constexpr std::size_t max_formations = 1024;
constexpr int squeeze_steps = 4;

Vec2 file_slot(const Ranks& ranks, std::size_t number) {
  return {0, -ranks.spacing_m * static_cast<float>(number + 1)};
}

Vec2 slot_of(const Ranks& ranks, std::size_t number) {
  const std::size_t pair = number / 2 + 1;
  const float out_m = ranks.spacing_m * static_cast<float>(pair);
  const float side = number % 2 == 0 ? 1 : -1;
  const auto count = static_cast<float>(ranks.followers);
  switch (ranks.id) {
    case FormationId::line:
      return {side * out_m, 0};
    case FormationId::column:
      return file_slot(ranks, number);
    case FormationId::wedge:
      return {side * out_m, -out_m};
    case FormationId::ring:
      return direction_of(360 * (static_cast<float>(number) + 0.5F) / count) *
             (ranks.spacing_m * std::max(count / 6, 1.0F));
    default:
      break;
  }
  const std::vector<Vec2>& slots = ranks.formation.slots;
  if (number < slots.size()) {
    return slots[number];
  }
  float rear_m = 0;
  for (const Vec2 slot : slots) {
    rear_m = std::min(rear_m, slot.z);
  }
  return file_slot(ranks, number - slots.size()) + Vec2{0, rear_m};
}

}  // namespace

std::vector<Formation> stock_formations() {
  return {{"none"}, {"line"}, {"column"}, {"wedge"}, {"ring"}};
}

void read_formations(std::span<const content::Entry> entries, std::vector<Formation>& formations,
                     content::Diagnostics& faults) {
  for (const content::Entry& entry : entries) {
    const auto is_same = [&](const Formation& each) { return each.name == entry.name->text; };
    if (formations.size() == max_formations) {
      faults.error(entry.name->at,
                   fmt::format("a world may have at most {} formations", max_formations));
      return;
    }
    if (std::any_of(formations.begin(), formations.end(), is_same)) {
      faults.error(entry.name->at, "a stock formation has this name; rename it");
    }
    Formation& formation = formations.emplace_back(Formation{entry.name->text});
    for (const content::Node& slot : content::read_list(entry.body)) {
      if (slot.kind != content::Node::Kind::list || slot.items.size() != 2) {
        faults.error(slot.at,
                     "a formation is a list of slots, each [metres right, metres ahead], as in "
                     "[[-2, -1], [2, -1]]");
        break;
      }
      formation.slots.push_back(
          {content::read_number(slot.items[0], "a slot", {-1000, 1000}, faults),
           content::read_number(slot.items[1], "a slot", {-1000, 1000}, faults)});
    }
  }
}

Vec3 place_in(const Ranks& ranks, std::size_t number, const nav::Mesh& mesh) {
  const Vec2 ahead = direction_of(ranks.yaw);
  // With Y up, one who faces +Z has -X to its right.
  const Vec2 right{-ahead.z, ahead.x};
  const Vec2 slot = slot_of(ranks, number);
  const Vec2 origin = flat(ranks.leader.point);
  Vec3 best = ranks.leader.point;
  float most_share = -1;
  for (int step = 0; step <= squeeze_steps && most_share < 1; ++step) {
    const Vec2 offset =
        slot + (file_slot(ranks, number) - slot) * (static_cast<float>(step) / squeeze_steps);
    const Vec2 way = right * offset.x + ahead * offset.z;
    nav::PolyRef last = ranks.leader.polygon;
    const float share =
        last == nav::PolyRef::none
            ? 1
            : nav::Query(mesh).walk(ranks.leader, origin + way, [&](const nav::Portal& portal) {
                last = portal.to;
                return true;
              });
    if (share > most_share) {
      most_share = share;
      const Vec2 point = origin + way * (share < 1 ? 0.95F * share : 1);
      best = at_height(point, last == nav::PolyRef::none
                                  ? best.y
                                  : mesh.height(last, mesh.polygon(last).nearest(point)));
    }
  }
  return best;
}

}  // namespace throng::tactics
