#include "content/tree_xml.hpp"

#include <algorithm>
#include <random>
#include <set>
#include <sstream>

#include "content/files.hpp"
#include "core/error.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::content {
namespace {

/// All of a node but its places.
std::string outline(const Node& node) {
  if (node.kind == Node::Kind::scalar || node.kind == Node::Kind::empty) {
    return node.kind == Node::Kind::scalar ? "`" + node.text + "`" : "~";
  }
  const bool is_map = node.kind == Node::Kind::map;
  std::string text = is_map ? "{" : "[";
  for (std::size_t index = 0; index < node.items.size(); ++index) {
    text += is_map ? node.keys.at(index).text + ": " : "";
    text += outline(node.items[index]) + ", ";
  }
  return text + (is_map ? "}" : "]");
}

/// `nodes` starts on line 2.
std::string in_tree_file(const std::string& nodes, const std::string& after = "") {
  return "<root BTCPP_format='4'><BehaviorTree ID='T'>\n" + nodes + "</BehaviorTree>" + after +
         "</root>";
}

Node converted_tree(const std::string& file) {
  return *parse_tree_file("t.xml", file).document.find("brains")->items[0].find("tree");
}

void check_converts(const std::string& nodes, const std::string& yaml,
                    const std::string& after = "") {
  INFO(nodes);
  CHECK(outline(converted_tree(in_tree_file(nodes, after))) == outline(parse_document("y", yaml)));
}

std::vector<std::string> tree_faults(const std::string& file) {
  std::vector<std::string> lines;
  try {
    parse_tree_file("t.xml", file);
  } catch (const InputError& error) {
    std::istringstream text(error.what());
    for (std::string line; std::getline(text, line);) {
      lines.push_back(line);
    }
  }
  return lines;
}

void check_refused(const std::string& file, const std::vector<std::string>& starts) {
  const std::vector<std::string> lines = tree_faults(file);
  CAPTURE(file.substr(0, 300), lines);
  REQUIRE(lines.size() == starts.size());
  for (std::size_t index = 0; index < lines.size(); ++index) {
    CHECK_THAT(lines[index], contains("t.xml:" + starts[index]));
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int count = 0; count < times; ++count) {
    all += text;
  }
  return all;
}

/// Whether it keeps the promises of `Node`, with every place inside a file of `lines` lines.
bool is_sound(const Node& node, std::size_t lines) {
  std::set<std::string> keys;
  bool sound = node.at.file != nullptr && node.at.line >= 1 && node.at.line <= lines &&
               node.at.column >= 1 && is_utf8(node.text) &&
               node.keys.size() == (node.kind == Node::Kind::map ? node.items.size() : 0);
  for (const Node& key : node.keys) {
    sound = sound && is_sound(key, lines) && keys.insert(key.text).second;
  }
  return sound && std::all_of(node.items.begin(), node.items.end(),
                              [&](const Node& item) { return is_sound(item, lines); });
}

}  // namespace

TEST_CASE("a tree file becomes a document of includes and brains") {
  const TreeFile file = parse_tree_file("t.xml", R"(<?xml version="1.0"?>
    <root BTCPP_format="4" main_tree_to_execute="B" project_name="P">
      <include path="more/x.xml"/>
      <BehaviorTree ID="A" _fullpath=""><a/></BehaviorTree> <!-- a note -->
      <BehaviorTree ID="B"><b/></BehaviorTree>
      <BehaviorTree><c/></BehaviorTree>
      <TreeNodesModel><Action ID="a"><input_port name="p" default="1">Help</input_port></Action>
      </TreeNodesModel>
    </root>)");
  CHECK(outline(file.document) == outline(parse_document("y", R"(
    include: [more/x.xml]
    brains: {A: {tree: a}, B: {tree: b}, BehaviorTree_0: {tree: c}})")));
  CHECK(file.main_tree.text == "B");
  CHECK(parse_tree_file("t.xml", "<root/>").main_tree.kind == Node::Kind::empty);
}

TEST_CASE("XML composites and decorators become their YAML kinds") {
  check_converts("<Sequence><a/><b/></Sequence>", "sequence: [a, b]");
  check_converts("<AsyncSequence><a/></AsyncSequence>", "sequence: [a]");
  check_converts("<Fallback><a/><b/></Fallback>", "selector: [a, b]");
  check_converts("<AsyncFallback><a/></AsyncFallback>", "selector: [a]");
  check_converts("<ReactiveSequence><a/></ReactiveSequence>", "reactive_sequence: [a]");
  check_converts("<ReactiveFallback><a/></ReactiveFallback>", "reactive_selector: [a]");
  check_converts("<IfThenElse><a/><b/><c/></IfThenElse>", "if_then_else: [a, b, c]");
  check_converts("<Parallel failure_count='2' success_count='-1'><a/><b/></Parallel>",
                 "parallel: {successes: -1, failures: 2, do: [a, b]}");
  check_converts("<Parallel success_count=''><a/></Parallel>", "parallel: {do: [a]}");
  check_converts("<Inverter><a/></Inverter>", "invert: {do: a}");
  check_converts("<ForceSuccess><a/></ForceSuccess>", "succeed: {do: a}");
  check_converts("<ForceFailure><a/></ForceFailure>", "fail: {do: a}");
  check_converts("<Repeat num_cycles='3'><a/></Repeat>", "repeat: {times: 3, do: a}");
  check_converts("<RetryUntilSuccessful num_attempts='{n}'><a/></RetryUntilSuccessful>",
                 "retry: {times: n, do: a}");
  check_converts("<KeepRunningUntilFailure><a/></KeepRunningUntilFailure>", "repeat: {do: a}");
  check_converts("<Timeout msec='1500'><a/></Timeout>", "timeout: {seconds: 1.5, do: a}");
  check_converts("<Timeout msec='0'><a/></Timeout>", "sequence: [a]");
  check_converts("<Delay delay_msec='300'><a/></Delay>", "sequence: [wait: {seconds: 0.3}, a]");
  check_converts("<AlwaysSuccess/>", "condition: true");
  check_converts("<AlwaysFailure/>", "condition: false");
}

TEST_CASE("milliseconds become the decimal seconds that an author would write") {
  check_converts("<Sleep msec='0'/>", "wait: {seconds: 0}");
  check_converts("<Sleep msec='1'/>", "wait: {seconds: 0.001}");
  check_converts("<Sleep msec='1050'/>", "wait: {seconds: 1.05}");
  check_converts("<Sleep msec=' 100000 '/>", "wait: {seconds: 100}");
  check_converts("<Sleep msec='{pause}'/>", "wait: {seconds: pause / 1000}");
}

TEST_CASE("no branch of a WhileDoElse or a Switch runs just because another failed") {
  check_converts("<WhileDoElse><c/><a/></WhileDoElse>", "reactive_sequence: [c, a]");
  check_converts("<WhileDoElse><c/><a/><b/></WhileDoElse>", R"(reactive_selector:
    - reactive_sequence: [c, a]
    - reactive_sequence: [invert: {do: c}, b])");
  check_converts("<Switch2 variable='{v}' case_1='calm' case_2='{w}'><a/><b/><c/></Switch2>",
                 R"(reactive_selector:
    - guard: {condition: v == 'calm', otherwise: failure, do: a}
    - guard: {condition: v != 'calm' && v == w, otherwise: failure, do: b}
    - guard: {condition: v != 'calm' && v != w, otherwise: failure, do: c})");
}

TEST_CASE("a Precondition takes each status for its else") {
  check_converts("<Precondition if='x &lt; 2'><a/></Precondition>",
                 "precondition: {condition: x < 2, otherwise: failure, do: a}");
  check_converts("<Precondition if='x' else='SUCCESS'><a/></Precondition>",
                 "precondition: {condition: x, otherwise: success, do: a}");
  check_converts("<Fallback><Precondition if='x' else='SKIPPED'><a/></Precondition></Fallback>",
                 "selector: [precondition: {condition: x, otherwise: failure, do: a}]");
  check_converts("<Precondition if='x' else='RUNNING'><a/></Precondition>",
                 "sequence: [retry: {do: {condition: x}}, a]");
}

TEST_CASE("a script's assignments keep their order") {
  check_converts("<Script code=\" a := 1; b = a >= 2 ? 'x;y=' : @c; \"/>",
                 "set: {a: 1, b: \"a >= 2 ? 'x;y=' :  c\"}");
  check_converts("<Script code='a:=1; a*=b+1; a+=2; b-=c-1; c-=1; @a/=2'/>", R"(sequence:
    - set: {a: 1}
    - set: {a: a * (b+1)}
    - add: {a: 2, b: -(c-1), c: -1}
    - set: {a: a / 2})");
  check_converts("<Script code=\"world.p := '1;2;-3'\"/>", "set: {world.p: [1, 2, -3]}");
  check_converts("<ScriptCondition code='a == 1 &&&#10;b != 2;'/>", "condition: a == 1 && b != 2");
  check_converts("<SetBlackboard output_key='a' value='{b}'/>", "set: {a: b}");
  check_converts("<SetBlackboard output_key='{a}' value='b'/>", "set: {a: \"'b'\"}");
  check_converts("<SetBlackboard output_key='a' value=''/>", "set: {a: \"''\"}");
}

TEST_CASE("a subtree's ports become bindings, with defaults from its model") {
  check_converts("<SubTree ID='S' name='S' _autoremap='true'/>", "run: {brain: S}");
  check_converts(
      "<SubTree ID='S' a='{x}' b='{=}' c='2.5' d='True' e='1; 2;3' f='gate' g=\"it's\" h=''/>",
      R"(run: {brain: S, with: {a: x, b: b, c: 2.5, d: true, e: [1, 2, 3], f: "'gate'",
                                g: "\"it's\""}})");
  const std::string model = R"(<TreeNodesModel><SubTree ID="S">
      <input_port name="a" default="1"/> <inout_port name="b" default="{=}"/>
      <input_port name="c"/> <input_port name="_autoremap" default="false"/>
    </SubTree></TreeNodesModel>)";
  check_converts("<SubTree ID='S' a='5' b=''/>", "run: {brain: S, with: {a: 5, b: b}}", model);
  check_converts("<SubTree ID='S' _autoremap='true'/>", "run: {brain: S}", model);
}

TEST_CASE("any other element is passed through under its own ID") {
  check_converts("<move_to to='1;0;2' speed='{@pace}' within='' _uid='3' _description='Go'/>",
                 "move_to: {to: [1, 0, 2], speed: pace}");
  check_converts("<cooldown seconds='2'><emit event='howl'/></cooldown>",
                 "cooldown: {seconds: 2, do: {emit: {event: howl}}}");
  check_converts("<SequenceWithMemory><a/><b/></SequenceWithMemory>",
                 "SequenceWithMemory: {do: [a, b]}");
  check_converts("<random weights='3;{w}'><a/><b _skipIf='x'/></random>", R"(random:
    - {a: {}, weight: 3}
    - {precondition: {condition: "!x", otherwise: success, do: b}, weight: w})");
  check_converts("<a name='a'/>", "a");
  check_converts("<a name='first'/>", "{a: {}, name: first}");
  check_converts(R"(<Control ID="Sequence" name="s"><Decorator ID="forever"><Condition ID="c"/>
                    </Decorator><Action ID="Sleep" name="Sleep" msec="20"/></Control>)",
                 "{sequence: [forever: {do: c}, wait: {seconds: 0.02}], name: s}");
}

TEST_CASE("a skipped node fails under a fallback and succeeds elsewhere") {
  check_converts("<Sequence><a _skipIf='x || y'/></Sequence>",
                 "sequence: [precondition: {condition: '!(x || y)', otherwise: success, do: a}]");
  check_converts("<ReactiveFallback><a _while='x'/></ReactiveFallback>",
                 "reactive_selector: [guard: {condition: x, otherwise: failure, do: a}]");
}

TEST_CASE("a node's scripts run in BehaviorTree.CPP's order") {
  check_converts("<a _while='w' _skipIf='k' _successIf='s' _failureIf='f'/>", R"(
    precondition: {condition: '!f', otherwise: failure, do: {
      precondition: {condition: '!s', otherwise: success, do: {
        precondition: {condition: '!k', otherwise: success, do: {
          guard: {condition: w, otherwise: success, do: a}}}}}}})");
  check_converts("<a _post='p+=1' _onSuccess='s:=1' _onHalted='h:=1' _onFailure=''/>", R"(
    a: {}
    on_success: [set: {s: 1}, add: {p: 1}]
    on_failure: [add: {p: 1}]
    on_interrupt: [set: {h: 1}])");
  check_converts("<a _failureIf='f' _onFailure='n:=1'/>", R"(if_then_else:
    - condition: f
    - {condition: false, on_failure: [set: {n: 1}]}
    - {a: {}, on_failure: [set: {n: 1}]})");
}

TEST_CASE("XML places count characters, in any encoding and with any line end") {
  const std::u16string end = GENERATE(u"\n", u"\r\n", u"\r");
  const std::u16string text = u"<?xml version='1.0' encoding='UTF-16'?>" + end +
                              u"<root><BehaviorTree><Sequence>" + end +
                              u"<!--\u00E9\u72FC--><go a='\u00E9' to=' {home}'/>" + end +
                              u"<Script code='a := b&lt;1;&#10;c := 2;" + end +
                              u"  d := 3'/></Sequence></BehaviorTree></root>";
  std::string utf16 = "\xFF\xFE";
  for (const char16_t unit : text) {
    utf16 += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
  }
  for (const std::string& file : {utf16, decode_text(utf16), "\xEF\xBB\xBF" + decode_text(utf16)}) {
    const Node tree = converted_tree(file);
    CHECK(tree.at.to_string() == "t.xml:2:21");
    const Node& go = tree.items[0].items[0];
    CHECK(go.keys[0].at.to_string() == "t.xml:3:10");
    CHECK(go.items[0].keys[1].at.to_string() == "t.xml:3:20");
    CHECK(go.items[0].items[1].at.to_string() == "t.xml:3:26");
    const Node& set = tree.items[0].items[1].items[0];
    CHECK(set.find("a")->at.to_string() == "t.xml:4:20");
    CHECK(set.find("c")->at.to_string() == "t.xml:4:37");
    CHECK(set.find("d")->at.to_string() == "t.xml:5:8");
  }
}

TEST_CASE("what is not a tree file is refused with its place") {
  check_refused("", {"1:1: this is not valid XML"});
  check_refused("<root>\n<a></b></root>", {"2:6: this is not valid XML"});
  check_refused(std::string("<root/>\0", 8), {"1:1: this is a binary file"});
  check_refused("\n<html/>", {"2:1: a tree file is one <root"});
  check_refused("<root/><root/>", {"1:8: this follows the outermost"});
  check_refused("<root BTCPP_format='3'/>", {"1:21: BTCPP_format must be 4"});
  check_refused(in_tree_file("<a b='caf\xE9'/>"), {"2:7: this is not UTF-8"});
  check_refused(in_tree_file("<a b='x&#0;y'/>"), {"2:8: this escape stands for no character"});
  check_refused("<root/>" + std::string(std::size_t{4} << 20U, ' '), {"1:1: a tree file may hold"});
}

TEST_CASE("all the faults of a tree file are listed") {
  check_refused(R"(<root>
<include ros_pkg="p"/><Tree/>
<BehaviorTree ID="A"/>
<BehaviorTree ID="A"><Sequence x="1">
<Repeat num_cycle="2"/>
<Sleep msec="1.5" msec="2"><a/></Sleep>
<IfThenElse><Action/></IfThenElse>
<a _skipif="x" _while="x = 1" _post="x == 1; y := 1" do="b" ID="c"/>
<Switch2 variable="v" case_1="1"><a/><a/>b/><a/></Switch2>
<random weights="1"><a/><name/></random>
<Precondition if="x" else="FAIL"><SubTree ID="A" _autoremap="y" t="'&quot;"/></Precondition>
</Sequence></BehaviorTree></root>)",
                {"2:1: <include> lacks a value for 'path'",
                 "2:10: ROS packages are not searched",
                 "2:23: in <root>, there is no element named 'Tree'",
                 "3:1: <BehaviorTree> takes 1 child, not 0",
                 "4:19: 'A' is already defined at t.xml:3:19",
                 "4:32: in <Sequence>, there is no attribute named 'x'",
                 "5:1: <Repeat> takes 1 child, not 0",
                 "5:1: <Repeat> lacks a value for 'num_cycles'",
                 "5:9: in <Repeat>, there is no attribute named 'num_cycle'; did you mean",
                 "6:1: <Sleep> takes 0 children, not 1",
                 "6:14: msec must be a whole number from 0 up",
                 "6:19: the attribute 'msec' appears twice",
                 "7:1: <IfThenElse> takes 2 or 3 children, not 1",
                 "7:13: <Action> lacks a value for 'ID'",
                 "8:4: there is no attribute named '_skipif'; did you mean '_skipIf'?",
                 "8:24: a condition is one expression",
                 "8:38: this is not one assignment",
                 "8:54: 'do' cannot be an attribute",
                 "8:61: this node's tag is its ID",
                 "9:1: <Switch2> lacks a value for 'case_2'",
                 "9:20: this must be a variable",
                 "9:42: text means nothing here",
                 "10:18: there must be a weight for each child",
                 "10:25: 'name' is not a kind of node",
                 "11:28: there is no status named 'FAIL'",
                 "11:62: _autoremap must be true or false",
                 "11:68: a text cannot hold both kinds of quote"});
}

TEST_CASE("XML may nest exactly as deeply as its YAML") {
  const auto as_xml = [](int depth) {
    return in_tree_file(repeated("<Sequence>", depth) + "<a b='1'/>" +
                        repeated("</Sequence>", depth));
  };
  const auto as_yaml = [](int depth) {
    return "brains: {T: {tree: " + repeated("{sequence: [", depth) + "{a: {b: 1}}" +
           repeated("]}", depth) + "}}";
  };
  CHECK(outline(parse_tree_file("t.xml", as_xml(29)).document) ==
        outline(parse_document("y", as_yaml(29))));
  CHECK_THROWS_AS(parse_document("y", as_yaml(30)), InputError);
  check_refused(as_xml(30), {"2:301: as YAML, this is nested more than 64 deep"});
  check_refused(as_xml(100000), {"2:301: as YAML, this is nested more than 64 deep"});
}

TEST_CASE("conditions that multiply are refused before they fill memory") {
  const std::string nodes =
      repeated("<WhileDoElse>", 50) + "<c/>" + repeated("<a/><b/></WhileDoElse>", 50);
  CHECK_THROWS_WITH(converted_tree(in_tree_file(nodes)), contains("expand to over 64 MiB"));
}

TEST_CASE("a palette is told to leave out BehaviorTree.CPP's kinds, and not ours") {
  const auto kinds = builtin_tree_kinds();
  CHECK(position_of(kinds, "selector") < kinds.size());
  for (const char* ours : {"random", "forever", "cooldown", "guard"}) {
    CHECK(position_of(kinds, ours) == kinds.size());
  }
}

TEST_CASE("public tree files convert as their authors saved them") {
  const std::optional<std::string> folder = test::public_data("trees");
  if (!folder) {
    return;
  }
  const auto read = [&](const std::string& name) {
    return parse_tree_file(name, read_file(*folder + "/" + name)).document;
  };
  CHECK(outline(read("LightsBT.btproj")) == outline(parse_document("y", "include: [lights.xml]")));
  CHECK(read("tree_naive.xml").find("brains")->keys[0].text == "MainTree");
  const Node square = read("odometry_calibration.xml");
  const Node* repeat = square.find("brains")->items[0].find("tree")->find("repeat");
  CHECK(repeat->find("times")->text == "3");
  CHECK(repeat->find("do")->find("sequence")->items.size() == 8);
  const Node lights = read("lights.xml");
  CHECK(lights.find("brains")->keys.size() == 4);
  const Node& charging = lights.find("brains")->items[0].find("tree")->items[0].items[0];
  CHECK(charging.find("precondition")->find("condition")->at.to_string() == "lights.xml:8:26");
}

TEST_CASE("a damaged tree file gives a sound document or located faults") {
  const std::string whole =
      in_tree_file(R"(<Fallback name="f" _post="n += 1; m := 'a;b'" _failureIf="n &gt; 2">
    <Switch2 variable="{v}" case_1="1;2;3" case_2="x"><a p="{=}"/><Sleep msec="10"/>
      <SubTree ID="S" q="&#233;" _autoremap="false"/></Switch2>
    <WhileDoElse _while="@w"><Action ID="c"/><Script code="a *= 2; p = '1;2;3'"/>
      <random weights="1;{w}"><b/><SetBlackboard output_key="k" value="1"/></random></WhileDoElse>
    <Precondition if="x" else="RUNNING"><Parallel success_count="1"><d/></Parallel></Precondition>
    </Fallback>)",
                   "<include path='x'/><TreeNodesModel><SubTree ID='S'>"
                   "<input_port name='r' default='1'/></SubTree></TreeNodesModel>");
  const std::string alphabet = "<>/=\"';{}&#@:_ \r\n\xC3\xA9x0-";
  std::mt19937 random(7);
  int accepted = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string file = whole;
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
      const std::size_t at = random() % file.size();
      const std::size_t from = random() % whole.size();
      const std::string patch = random() % 4 == 0
                                    ? whole.substr(from, random() % 24)
                                    : alphabet.substr(from % alphabet.size(), random() % 2);
      file.replace(at, random() % 4, patch);
    }
    INFO(file);
    const std::vector<std::string> faults = tree_faults(file);
    REQUIRE(std::all_of(faults.begin(), faults.end(), [](const std::string& line) {
      return line.starts_with("t.xml:") && is_utf8(line);
    }));
    if (faults.empty()) {
      ++accepted;
      const auto ends = std::count_if(file.begin(), file.end(),
                                      [](char byte) { return byte == '\n' || byte == '\r'; });
      REQUIRE(
          is_sound(parse_tree_file("t.xml", file).document, static_cast<std::size_t>(ends) + 1));
    }
  }
  CHECK(accepted > 1000);
}

}  // namespace throng::content
