/// What a world's files say of tactics: layers of influence, tactical points and formations.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "combat/rulebook.hpp"
#include "content/fields.hpp"
#include "nav/atlas/representation.hpp"
#include "nav/terrain/terrain.hpp"
#include "senses/factions.hpp"
#include "tactics/formations.hpp"

namespace throng::tactics {

enum class LayerId : std::uint8_t {};
constexpr std::size_t max_layers = 128;

enum class Falloff : std::uint8_t { linear, constant, quadratic, smooth };
constexpr std::array<std::string_view, 4> falloff_names{"linear", "constant", "quadratic",
                                                        "smooth"};

constexpr content::Range any_reach{0, 250};
constexpr content::Range any_strength{-1000, 1000};

struct Spread {
  float reach_m = 20;
  Falloff falloff = Falloff::linear;
};

/// The first two last while their source does. The rest leave a trace, which decays.
enum class Cause : std::uint8_t { presence, fire, deaths, hits, noise };
constexpr std::array<std::string_view, 5> cause_names{"presence", "fire", "deaths", "hits",
                                                      "noise"};

struct Source {
  Cause cause = Cause::presence;
  /// 0 and empty are anyone.
  senses::FactionSet factions = 0;
  std::vector<ArchetypeId> archetypes;
  /// A formula. Empty is 1.
  content::Expression strength;
  Spread spread;
  /// For `fire`: the degrees that it covers, round the way that it faces.
  float arc = 360;
  float eye_height_m = nav::usual_eye_height_m;
};

struct Layer {
  std::string name;
  /// For a derived layer, which has none of the rest.
  content::Expression value;

  std::vector<Source> sources;
  /// Of a stamp that says nothing else.
  Spread spread;
  float half_life_s = 10;
  /// The share of its old value that is left after a second.
  float momentum = 0;
  float every_s = 0.5F;
  /// The stored layers that it is made from: itself, unless it is derived.
  std::vector<LayerId> roots;

  bool is_derived() const { return !value.empty(); }
};

/// What a metre costs an archetype more, for each unit of a layer.
struct Aversion {
  LayerId layer;
  float weight;
};

struct PlacedPoint {
  nav::Vantage vantage;
  content::Location at;
};

constexpr std::size_t max_tags = 64;

struct Playbook {
  float cell_m = 2;
  /// Steps that position queries may take in a second of simulated time.
  std::uint64_t query_work_per_s = 400000;
  /// The ground over which influence spreads.
  nav::ChartId chart{};

  std::vector<Layer> layers;
  /// By ArchetypeId.
  std::vector<std::vector<Aversion>> aversions;
  bool has_aversions = false;
  std::vector<std::string> tags{nav::found_tags.begin(), nav::found_tags.end()};
  /// Ascending by X.
  std::vector<PlacedPoint> points;
  std::vector<Formation> formations = stock_formations();

  const Layer& operator[](LayerId layer) const { return layers[raw(layer)]; }
  std::vector<std::string> layer_names() const;
  std::vector<std::string> formation_names() const;
  std::optional<LayerId> find_layer(std::string_view name) const;

  /// The same, but a faction's name that no layer has gives a layer of its members' presence.
  std::optional<LayerId> use_layer(std::string_view name, std::span<const std::string> factions);
  LayerId read_layer_name(const content::Node& name, std::span<const std::string> factions,
                          content::Diagnostics& faults, bool must_be_stored = false);

  /// Reads the key `avoid` of the next archetype.
  void add_archetype(content::Fields& archetype, std::span<const std::string> factions);
  void check_points(const nav::Terrain& terrain, content::Diagnostics& faults) const;
  void read_settings(content::Fields& tactics);
  void read_points(std::span<const content::Node* const> nodes, content::Diagnostics& faults);
};

}  // namespace throng::tactics
