#include "nav/graphs/grid.hpp"

#include <fmt/core.h>

#include <numbers>

#include "core/error.hpp"

namespace throng::nav {
namespace {

constexpr float least_cost = 0.01F;
constexpr float most_cost = 1000;

/// The toll of half a straight step at cost 1. The dearest way over the largest grid fits 62 bits.
constexpr double half_toll_unit = 0x1p25;

/// Sampling goes by bands of about this many cells, which bounds its scratch space.
constexpr std::int32_t band_cells = 1 << 18;

/// In cells. The clamp, which also catches NaN, keeps any point's cell and its neighbours in range.
double in_cells(float coordinate, float cell_m) {
  constexpr double farthest = 0x1p29;
  const double cells = double{coordinate} / cell_m;
  return cells > -farthest ? std::min(cells, farthest) : -farthest;
}

}  // namespace

Grid::Grid(std::int32_t width, std::span<const float> costs) {
  if (width <= 0 || costs.size() % width != 0 || costs.size() > max_grid_cells) {
    throw InputError(
        fmt::format("{} cells do not make a grid {} wide; give whole rows, of at most "
                    "{} cells in all",
                    costs.size(), width, max_grid_cells));
  }
  allocate({{}, {width, static_cast<std::int32_t>(costs.size() / width)}});
  std::vector<CellSample> samples;
  samples.reserve(costs.size());
  for (const float cost : costs) {
    if (cost != 0 && !(cost >= least_cost && cost <= most_cost)) {
      throw InputError(fmt::format("cell {},{} costs {}; give 0 to block it, or from {} to {}",
                                   samples.size() % width, samples.size() / width, cost, least_cost,
                                   most_cost));
    }
    samples.push_back({cost, 0});
  }
  write(box_, samples);
  find_jumps(box_);
  sum_up();
}

Grid::Grid(const Mesh& mesh, float cell_m) : cell_m_(cell_m) {
  if (!(cell_m >= least_grid_cell_m && cell_m <= most_grid_cell_m)) {
    throw InputError(fmt::format("a grid's cells cannot be {} m wide; choose from {} to {} m",
                                 cell_m, least_grid_cell_m, most_grid_cell_m));
  }
  allocate(cells_under(mesh.bounds()));
  resample(mesh, mesh.ground(), box_);
  sum_up();
}

Grid::Grid(Grid older, const Mesh& mesh, std::span<const Bounds> changes) : Grid(std::move(older)) {
  const std::vector<PolyRef> ground = mesh.ground();
  if (const CellBox box = cells_under(mesh.bounds()); box != box_) {
    allocate(box);
    resample(mesh, ground, box_);
  } else {
    for (const Bounds& change : changes) {
      // A cell can be blocked for its neighbour's sake, and a centre just outside counts as inside.
      resample(mesh, ground, cells_under(change).widened(2).within(box_));
    }
  }
  sum_up();
}

Cell Grid::cell_of(Vec3 point) const {
  return {static_cast<std::int32_t>(std::floor(in_cells(point.x, cell_m_))),
          static_cast<std::int32_t>(std::floor(in_cells(point.z, cell_m_)))};
}

Vec3 Grid::centre_of(Cell cell) const {
  return {lattice_centre(cell.x, cell_m_),
          box_.contains(cell) ? (*heights_[cell.z - box_.low.z])[cell.x - box_.low.x] : 0,
          lattice_centre(cell.z, cell_m_)};
}

bool Grid::connects(Cell from, Cell to) const {
  return is_open(from) && is_open(to) &&
         components_.of(row_of(from), column_of(from)) == components_.of(row_of(to), column_of(to));
}

CellBox Grid::cells_under(const Bounds& bounds) const {
  if (!(bounds.low.x <= bounds.high.x && bounds.low.z <= bounds.high.z)) {
    return {};
  }
  return {cell_of(bounds.low),
          {static_cast<std::int32_t>(std::ceil(in_cells(bounds.high.x, cell_m_))),
           static_cast<std::int32_t>(std::ceil(in_cells(bounds.high.z, cell_m_)))}};
}

void Grid::allocate(const CellBox& box) {
  if (box.count() > max_grid_cells) {
    throw InputError(fmt::format(
        "a grid of {} m cells over this map would have {} by {} of them, and the limit is {} in "
        "all; choose larger cells, or find paths on the navmesh",
        cell_m_, box.width(), box.depth(), max_grid_cells));
  }
  box_ = box;
  const std::uint32_t row_count = box.depth() + 2;
  kinds_.assign(std::size_t{stride()} * row_count, blocked);
  heights_.assign(box.depth(), std::make_shared<const std::vector<float>>(box.width()));
  cells_of_kind_ = {kinds_.size()};
  rows_ = BitLines(row_count, stride());
  columns_ = BitLines(stride(), row_count);
}

void Grid::resample(const Mesh& mesh, std::span<const PolyRef> ground, const CellBox& part) {
  if (part.empty()) {
    return;
  }
  const std::int32_t band_rows = std::max(band_cells / part.width(), 16);
  for (std::int32_t z = part.low.z; z < part.end.z; z += band_rows) {
    const CellBox band{{part.low.x, z}, {part.end.x, std::min(z + band_rows, part.end.z)}};
    write(band, sample_cells(mesh, ground, cell_m_, band));
  }
  find_jumps(part);
}

void Grid::write(const CellBox& part, std::span<const CellSample> samples) {
  for (std::int32_t z = part.low.z; z < part.end.z; ++z) {
    std::vector<float> heights = *heights_[z - box_.low.z];
    for (std::int32_t x = part.low.x; x < part.end.x; ++x) {
      const Cell cell{x, z};
      const CellSample& sample = samples[part.index_of(cell)];
      Kind& kind = kinds_[slot_of(cell)];
      --cells_of_kind_[kind];
      kind = kind_for(sample.cost);
      ++cells_of_kind_[kind];
      heights[x - box_.low.x] = sample.y;
      rows_.set_open(rows_.bit_of(row_of(cell), column_of(cell)), kind != blocked);
      columns_.set_open(columns_.bit_of(column_of(cell), row_of(cell)), kind != blocked);
    }
    heights_[z - box_.low.z] = std::make_shared<const std::vector<float>>(std::move(heights));
  }
}

Grid::Kind Grid::kind_for(float cost) {
  const auto known = std::find(palette_.begin(), palette_.end(), cost);
  if (known != palette_.end()) {
    return static_cast<Kind>(known - palette_.begin());
  }
  const auto unused = std::find(cells_of_kind_.begin() + 1, cells_of_kind_.end(), 0);
  if (unused == cells_of_kind_.end()) {
    throw InputError(
        fmt::format("a grid has room for {} different costs; round them to fewer", kind_count - 1));
  }
  const auto kind = static_cast<Kind>(unused - cells_of_kind_.begin());
  palette_[kind] = cost;
  half_tolls_[kind] = {static_cast<std::uint64_t>(cost * half_toll_unit),
                       static_cast<std::uint64_t>(cost * half_toll_unit * std::numbers::sqrt2)};
  return kind;
}

void Grid::find_jumps(const CellBox& part) {
  rows_.find_jumps(row_of(part.low), row_of(part.end));
  columns_.find_jumps(column_of(part.low), column_of(part.end));
}

void Grid::sum_up() {
  components_ = Components(rows_);
  std::size_t cheapest = blocked;
  std::size_t kinds_in_use = 0;
  for (std::size_t kind = 1; kind < kind_count; ++kind) {
    if (cells_of_kind_[kind] > 0) {
      cheapest = kinds_in_use == 0 || palette_[kind] < palette_[cheapest] ? kind : cheapest;
      ++kinds_in_use;
    }
  }
  uniform_ = kinds_in_use <= 1;
  least_toll_ = {2 * half_tolls_[cheapest].straight, 2 * half_tolls_[cheapest].diagonal};
}

}  // namespace throng::nav
