#include "soak/commands.hpp"

#include <cmath>
#include <map>

#include "core/trig.hpp"
#include "soak/worlds.hpp"
#include "throng/v1/commands.pb.h"
#include "wire/commands.hpp"

namespace throng::soak {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

/// By the name of a field.
const std::map<std::string, std::vector<std::string>>& likely_texts() {
  static const std::map<std::string, std::vector<std::string>> texts{
      {"key", {"ann", "bob", "gate", "cart", "rex"}},
      {"faction", {"players", "wolves", "herds"}},
      {"other", {"players", "wolves", "herds"}},
      {"relation", {"hostile", "neutral", "friendly"}},
      {"archetype", {"kind0", "kind1", "kind2", "kind3", "whelp", "spark", "boulder"}},
      {"squad", {"band/1", "band/3", "mob"}},
      {"stance", {"passive", "defensive", "aggressive"}},
      {"name", {"n", "b", "foe", "spot", "tally", "night", "horn", "armor", "speed"}},
      {"layer", {"blood", "guns"}},
      {"effect", {"venom", "stun", "fear", "root", "slow"}},
      {"tag", {"poison", "stun"}},
      {"skill", {"sweep", "spit", "rush", "brood", "strike"}},
      {"result", {"done", "refused", "interrupted"}},
      {"world", {""}}};
  return texts;
}

class CommandWriter {
 public:
  CommandWriter(Dice& dice, const Entities& entities) : dice_(dice), entities_(entities) {}

  void fill_in(Message& message) {
    const google::protobuf::Descriptor& type = *message.GetDescriptor();
    if (auto* point = dynamic_cast<v1::Vec3*>(&message)) {
      point->set_x(dice_.between(-1.1F, 1.1F) * half_side_m);
      point->set_y(dice_.chance(0.8F) ? 0 : number());
      point->set_z(dice_.between(-1.1F, 1.1F) * half_side_m);
      return;
    }
    if (auto* entity = dynamic_cast<v1::EntityRef*>(&message)) {
      dice_.chance(0.8F) ? entity->set_id(anyone()) : entity->set_key(dice_.word({"ann", "bob"}));
      return;
    }
    for (int place = 0; place < type.field_count(); ++place) {
      const FieldDescriptor& field = *type.field(place);
      // The first few are mostly those that it cannot do without.
      if (field.real_containing_oneof() == nullptr && dice_.chance(place < 3 ? 0.8F : 0.2F)) {
        set(message, field);
      }
    }
    for (int place = 0; place < type.real_oneof_decl_count(); ++place) {
      const google::protobuf::OneofDescriptor& choice = *type.oneof_decl(place);
      set(message, *choice.field(static_cast<int>(dice_.below(choice.field_count()))));
    }
  }

 private:
  std::uint64_t anyone() {
    return entities_.rows() == 0 ? 1 : raw(entities_.id[dice_.below(entities_.rows())]);
  }

  float number() {
    return dice_.chance(0.05F) ? dice_.among(std::array{-1.0F, 1e-30F, 1e9F, 3e38F, NAN})
                               : dice_.among(std::array{0.0F, 0.3F, 1.0F, 2.0F, 6.0F, 40.0F});
  }

  void set(Message& message, const FieldDescriptor& field) {
    const google::protobuf::Reflection& access = *message.GetReflection();
    switch (field.is_repeated() ? FieldDescriptor::CppType{} : field.cpp_type()) {
      case FieldDescriptor::CPPTYPE_MESSAGE:
        return fill_in(*access.MutableMessage(&message, &field));
      case FieldDescriptor::CPPTYPE_FLOAT:
        return access.SetFloat(&message, &field, number());
      case FieldDescriptor::CPPTYPE_BOOL:
        return access.SetBool(&message, &field, dice_.chance(0.5F));
      case FieldDescriptor::CPPTYPE_UINT32:
        return access.SetUInt32(&message, &field, dice_.below(4));
      case FieldDescriptor::CPPTYPE_UINT64:
        return dice_.chance(0.5F) ? access.SetUInt64(&message, &field, anyone()) : void();
      case FieldDescriptor::CPPTYPE_STRING: {
        const auto likely = likely_texts().find(field.name());
        return access.SetString(
            &message, &field, likely == likely_texts().end() ? "den" : dice_.among(likely->second));
      }
      default:
        return;
    }
  }

  Dice& dice_;
  const Entities& entities_;
};

/// Chance alone would seldom make one of these that is not refused.
void add_aimed(Dice& dice, std::span<const Event> events, std::vector<sim::Command>& commands) {
  if (dice.chance(0.02F)) {
    commands.push_back({sim::Spawn{.key = "rex",
                                   .archetype = "whelp",
                                   .position = Vec3{},
                                   .owner = sim::EntityRef{.key = "ann"}}});
  }
  if (dice.chance(0.02F)) {
    commands.push_back({sim::SetStance{{.key = "rex"}, dice.among(likely_texts().at("stance"))}});
  }
  if (dice.chance(0.02F)) {
    commands.push_back({sim::SetVariable{.name = "night", .value = dice.chance(0.5F)}});
    commands.push_back({sim::Signal{.name = "horn"}});
  }
  if (dice.chance(0.02F)) {
    commands.push_back({sim::SetDoor{"gate", dice.chance(0.5F)}});
  }
  for (const Event& event : events) {
    if (event.kind == EventKind::asked && dice.chance(0.5F)) {
      commands.push_back({sim::Answer{.npc = {.id = event.entity}, .ok = dice.chance(0.8F)}});
    } else if (event.kind == EventKind::cast_requested && dice.chance(0.5F)) {
      commands.push_back({sim::CastResult{.npc = {.id = event.entity},
                                          .cast = event.cast,
                                          .result = dice.among(likely_texts().at("result"))}});
    }
  }
}

}  // namespace

std::vector<sim::Command> random_commands(Dice& dice, const sim::WorldReport& last) {
  const sim::View& view = *last.view;
  const Vec3 place = at_height(direction_of(static_cast<float>(raw(view.tick))) * 9, 0);
  std::vector<sim::Command> commands{
      {sim::SetActor{.actor = {.key = "ann"}, .position = place}},
      {sim::SetActor{.actor = {.key = "bob"}, .position = place * -2}}};
  add_aimed(dice, last.events, commands);
  while (dice.chance(0.6F)) {
    v1::Command message;
    CommandWriter(dice, view.entities).fill_in(message);
    message.set_instance(message.has_create_instance() || dice.chance(0.1F) ? "copy" : "");
    // A sound reload is the caller's to make.
    if (!message.has_reload()) {
      commands.push_back(wire::decode(message));
    }
  }
  return commands;
}

}  // namespace throng::soak
