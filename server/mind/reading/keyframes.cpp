#include "mind/reading/keyframes.hpp"

#include <filesystem>

#include "content/files.hpp"
#include "core/error.hpp"
#include "mind/task.hpp"

namespace throng::mind {
namespace {

constexpr std::size_t max_keyframes = 4096;

Expression read_key_list(const content::Node& list, content::Diagnostics& faults) {
  Expression keys;
  if (list.kind != content::Node::Kind::list || list.items.size() < 2 ||
      list.items.size() > max_keyframes) {
    faults.error(
        list.at,
        "keys must be a list of 2 to 4096 keyframes, such as [[0, 0, 0, 0], [1, 0, 0, 2]]");
    return keys;
  }
  float last_s = -1;
  for (const content::Node& key : list.items) {
    if (key.kind != content::Node::Kind::list || key.items.size() < keyframe_width - 1 ||
        key.items.size() > keyframe_width) {
      faults.error(key.at,
                   "a keyframe is [seconds, left, up, ahead], and then degrees, if it turns");
      return keys;
    }
    for (std::size_t place = 0; place < keyframe_width; ++place) {
      keys.code.emplace_back().constant =
          place < key.items.size()
              ? content::read_number(key.items[place],
                                     place == 0 ? "a time" : "a distance or a turn",
                                     {place == 0 ? 0 : -1e5F, 1e5F}, faults)
              : 0;
    }
    const float time_s = keys.code[keys.code.size() - keyframe_width].constant;
    if (time_s <= std::exchange(last_s, time_s)) {
      faults.error(key.at, "keyframes' times must ascend; move this one forward");
    }
  }
  return keys;
}

}  // namespace

Expression read_keyframes(const content::Node& node, ReadingContext& context) {
  Expression keys;
  try {
    keys = read_key_list(node.kind != content::Node::Kind::scalar
                             ? node
                             : content::parse_document(
                                   std::filesystem::path(*node.at.file).parent_path() / node.text,
                                   content::decode_text(context.read_file(node))),
                         context.faults);
  } catch (const InputError& error) {
    context.faults.error(node.at, error.what());
  }
  context.count_instructions(keys.code.size(), node.at);
  keys.source = std::make_shared<const content::Source>(content::Source{
      node.at, node.text.empty() ? std::to_string(node.items.size()) + " keys" : node.text});
  return keys;
}

}  // namespace throng::mind
