#include "senses/sense_spec.hpp"

#include <array>

#include "core/trig.hpp"

namespace throng::senses {
namespace {

constexpr content::Range any_reach{0, 10000};
constexpr content::Range any_share{0, 1};

template <float SenseSpec::*field>
constexpr SenseKey plain_key(std::string_view name, content::Range range, std::string_view help) {
  return {name, SenseSpec{}.*field, range, help,
          [](SenseSpec& senses, float value) { senses.*field = value; }};
}

constexpr std::array all_sense_keys{
    plain_key<&SenseSpec::sight_m>("sight", any_reach,
                                   "Metres within which it notices enemies that are in sight"),
    plain_key<&SenseSpec::eye_height_m>("eye_height", {0.01F, 1000},
                                        "Metres from its feet to its eyes"),
    SenseKey{
        "fov",
        360,
        {0, 360},
        "Its field of view, in degrees",
        [](SenseSpec& senses, float degrees) { senses.view_cosine = cos_degrees(degrees / 2); }},
    plain_key<&SenseSpec::hearing_m>("hearing", any_reach,
                                     "Metres within which it notices an enemy whichever way it "
                                     "faces, and a noise even through walls"),
    plain_key<&SenseSpec::reaction_s>("reaction", {0, max_reaction_s},
                                      "Seconds by which what it knows of enemies lags behind them"),
    plain_key<&SenseSpec::memory_s>("memory", content::any_duration,
                                    "Seconds that it remembers an enemy that it has lost"),
    SenseKey{"attention",
             SenseSpec{}.attention,
             {1, max_attention},
             "How many enemies it keeps track of at once",
             [](SenseSpec& senses, float count) {
               senses.attention = static_cast<std::uint32_t>(count);
             },
             true},
    plain_key<&SenseSpec::detection>("detection", any_share,
                                     "The share of others' stealth that it sees through")};

constexpr std::array all_presence_keys{plain_key<&SenseSpec::stealth>(
    "stealth", any_share, "The share by which it shortens others' senses")};

void read_sense_keys(content::Fields& fields, std::span<const SenseKey> keys, SenseSpec& senses) {
  const auto whole = [](float number) { return static_cast<std::uint64_t>(number); };
  for (const SenseKey& key : keys) {
    key.store(senses, key.is_whole ? static_cast<float>(fields.whole_number(
                                         key.name, whole(key.fallback), whole(key.range.least),
                                         whole(key.range.most)))
                                   : fields.number(key.name, key.fallback, key.range));
  }
}

}  // namespace

std::span<const SenseKey> sense_keys() {
  return all_sense_keys;
}

std::span<const SenseKey> presence_keys() {
  return all_presence_keys;
}

SenseSpec read_senses(content::Fields& archetype) {
  SenseSpec senses;
  read_sense_keys(archetype, presence_keys(), senses);
  content::Fields fields = archetype.section("senses");
  read_sense_keys(fields, sense_keys(), senses);
  return senses;
}

}  // namespace throng::senses
