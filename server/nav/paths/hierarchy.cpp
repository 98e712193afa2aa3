#include "nav/paths/hierarchy.hpp"

#include <algorithm>

#include "core/worker_pool.hpp"
#include "nav/paths/wavefront.hpp"

namespace throng::nav {
namespace {

bool by_polygons(const Gate& a, const Gate& b) {
  return std::pair(a.polygon, a.beyond) < std::pair(b.polygon, b.beyond);
}

Signpost make_signpost(const Mesh& mesh, const Wavefront& wave, const Wavefront::Label& label) {
  const Vec2 centre = mesh.polygon(label.polygon).centre();
  const Wavefront::Approach approach = wave.approach(label, centre);
  const Vec2 away =
      (centre - approach.from) * (Signpost::unit / (distance(centre, approach.from) + 1e-3F));
  const auto rounded = [](float part) {
    return static_cast<std::int32_t>(part + std::copysign(0.49F, part));
  };
  // A cluster has fewer than 2^20 polygons, so no field loses a bit.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
  return {approach.cost, label.towards == PolyRef::none ? 0 : mesh.place_of(label.towards),
          rounded(away.x), rounded(away.z)};
#pragma GCC diagnostic pop
}

ClusterTable make_table(const Mesh& mesh, const Cluster& cluster,
                        std::span<const Passage> link_ends, Wavefront& wave) {
  ClusterTable table;
  for (const Cluster::Exit& exit : cluster.exits) {
    table.gates.push_back({exit.from, exit.portal.middle(), exit.portal.to});
  }
  std::stable_sort(table.gates.begin(), table.gates.end(), by_polygons);
  for (const Passage end : link_ends) {
    table.gates.push_back(
        {mesh.start_of(end).polygon, flat(mesh.start_of(end).point), PolyRef::none, end});
  }
  table.signposts.reserve(table.gates.size() * cluster.refs.size());
  table.crossings.reserve(table.gates.size() * table.gates.size());
  for (const Gate& gate : table.gates) {
    wave.begin(mesh, {at_height(gate.point, 0), gate.polygon}, {.is_confined = true});
    wave.settle(PolyRef::none, UINT32_MAX);
    for (const PolyRef ref : cluster.refs) {
      const Wavefront::Label* label = ref == PolyRef::none ? nullptr : wave.label(ref);
      table.signposts.push_back(label != nullptr ? make_signpost(mesh, wave, *label) : Signpost{});
    }
    for (const Gate& other : table.gates) {
      const Wavefront::Label* label = wave.label(other.polygon);
      table.crossings.push_back(label != nullptr ? wave.approach(*label, other.point).cost
                                                 : HUGE_VALF);
    }
  }
  return table;
}

}  // namespace

Hierarchy::Hierarchy(std::shared_ptr<const Mesh> mesh, const Hierarchy* before, unsigned threads)
    : mesh_(std::move(mesh)), tables_(mesh_->cluster_count()) {
  std::vector<std::vector<Passage>> link_ends(tables_.size());
  for (std::uint32_t end = 0; end < mesh_->passage_count(); ++end) {
    if (const PolyRef polygon = mesh_->start_of(Passage{end}).polygon; polygon != PolyRef::none) {
      link_ends[mesh_->cluster_of(polygon)].push_back(Passage{end});
    }
  }
  WorkerPool pool(threads);
  std::vector<Wavefront> waves(pool.size());
  pool.run(tables_.size(), [&](std::size_t number, unsigned worker) {
    const auto& cluster = mesh_->cluster(number);
    tables_[number] = before != nullptr && before->mesh_->cluster(number) == cluster
                          ? before->tables_[number]
                          : std::make_shared<const ClusterTable>(
                                make_table(*mesh_, *cluster, link_ends[number], waves[worker]));
  });
  for (std::uint32_t cluster = 0; cluster < tables_.size(); ++cluster) {
    first_nodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));
    nodes_.resize(nodes_.size() + table(cluster).gates.size(), {cluster});
  }
  pair_gates();
}

void Hierarchy::pair_gates() {
  const auto join = [&](std::uint32_t from, std::uint32_t to, float cost) {
    nodes_[from].ahead = to;
    nodes_[to] = {nodes_[to].cluster, from, gate(from).point, cost, nodes_[to].ahead};
  };
  std::vector<std::uint32_t> link_nodes(mesh_->passage_count(), no_gate);
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    const Gate& near = gate(node);
    if (near.passage != Passage::none) {
      link_nodes[raw(near.passage)] = node;
      continue;
    }
    const std::uint32_t cluster = mesh_->cluster_of(near.beyond);
    const auto far = std::span(table(cluster).gates).first(mesh_->cluster(cluster)->exits.size());
    const auto twin =
        std::equal_range(far.begin(), far.end(), Gate{near.beyond, {}, near.polygon}, by_polygons);
    if (twin.first != twin.second) {
      join(node, first_node(cluster) + static_cast<std::uint32_t>(twin.first - far.begin()), 0);
    }
  }
  for (const auto& [polygon, passage] : mesh_->landings()) {
    join(link_nodes[raw(passage)], link_nodes[raw(way_back(passage))], mesh_->cost(passage));
  }
}

}  // namespace throng::nav
