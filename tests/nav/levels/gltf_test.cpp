#include "nav/levels/level.hpp"
#include "nav/levels/samples.hpp"
#include "support/catch.hpp"
#include "support/folders.hpp"

namespace throng::nav {
namespace {

using test::GltfSample;
using test::packed;

const std::vector<Vec3> floor_vertices{{0, 0, 0}, {0, 0, 4}, {8, 0, 4}, {8, 0, 0}};
const std::string one_node = R"("nodes":[{"mesh":0}])";

using Changes = std::vector<std::array<std::string, 2>>;

/// `more` is a third view, after the sample's own two.
Level parse(const Changes& changes, const std::string& more = "",
            GltfSample sample = test::gltf_floor()) {
  if (!more.empty()) {
    sample.json = test::replaced(
        sample.json, R"(],"buffers":[{"byteLength":60)",
        R"(,{"buffer":0,"byteOffset":60,"byteLength":)" + std::to_string(more.size()) +
            R"(}],"buffers":[{"byteLength":)" + std::to_string(60 + more.size()));
    sample.buffer += more;
  }
  for (const auto& [from, to] : changes) {
    sample.json = test::replaced(sample.json, from, to);
  }
  return parse_level("l.glb", sample.glb(), {});
}

/// Area that faces down counts against it.
float area_facing_up(const Level& level) {
  float area = 0;
  for (const Triangle& triangle : level.triangles) {
    const Vec3 first = level.vertices[triangle[0]];
    area += cross(level.vertices[triangle[1]] - first, level.vertices[triangle[2]] - first).y / 2;
  }
  return area;
}

}  // namespace

TEST_CASE("a glTF reads the same from a GLB, base64, a file beside it and meshopt") {
  const test::ScratchFolder folder;
  const GltfSample sample = GENERATE(test::gltf_floor(), test::meshopt_floor());
  folder.write("data/my floor+.bin", sample.buffer + "padding");
  for (const std::string& bytes :
       {sample.glb(), "\n " + sample.gltf("data/my%20floor+.bin"),
        sample.gltf("data:application/gltf-buffer;base64," + test::base64(sample.buffer))}) {
    const Level level = parse_level(folder.path("named-wrongly.obj"), bytes, {});
    CHECK(level.vertices == floor_vertices);
    CHECK(area_facing_up(level) == 32);
    CHECK(level.material_of(1) == "Grass");
  }
}

TEST_CASE("a node is scaled, turned and moved, and then placed by its parent") {
  const Level level = parse(
      {{one_node, R"("nodes":[{"matrix":[1,0,0,0, 0,1,0,0, 0,0,3,0, 0,7,0,1],"children":[1]},)"
                  R"({"mesh":0,"scale":[2,1,1],"rotation":[0,0.7071,0,0.7071],)"
                  R"("translation":[100,0,1]},{"name":"not in the scene","mesh":0}])"}});
  REQUIRE(level.vertices.size() == 4);
  // A quarter turn about Y takes (16, 0, 4) to (4, 0, -16).
  CHECK(distance(level.vertices[2], {104, 7, -45}) < 1e-4F);
}

TEST_CASE("a mirrored floor still faces up, and so does one that is mirrored twice") {
  CHECK(area_facing_up(parse({{one_node, R"("nodes":[{"mesh":0,"scale":[-1,1,1]}])"}})) == 32);
  CHECK(area_facing_up(parse({{one_node, R"("nodes":[{"children":[1],"scale":[1,1,-1]},)"
                                         R"({"mesh":0,"scale":[-1,1,1]}])"}})) == 32);
}

TEST_CASE("a floor that is upside down faces up only if its material has two sides") {
  const std::array<std::string, 2> turn{one_node, R"("nodes":[{"mesh":0,"rotation":[1,0,0,0]}])"};
  CHECK(area_facing_up(parse({turn})) == -32);
  CHECK(area_facing_up(parse({turn, {R"("name")", R"("doubleSided":true,"name")"}})) == 32);
}

TEST_CASE("strips and fans face the way of their first triangle, and lines are left out") {
  CHECK(area_facing_up(parse({{R"("indices":1)", R"("mode":6)"}})) == 32);
  CHECK(area_facing_up(parse({{R"("indices":1)", R"("indices":1,"mode":5)"},
                              {R"("bufferView":1,"componentType":5123,"count":6)",
                               R"("bufferView":2,"componentType":5121,"count":4)"}},
                             packed<std::uint8_t>({0, 1, 3, 2}))) == 32);
  CHECK_THROWS_WITH(parse({{R"("indices":1)", R"("mode":1)"}}), contains("has no triangles"));
}

TEST_CASE("quantised vertices with a stride are read, and sparse ones replace their elements") {
  CHECK(parse({{R"("bufferView":0,"componentType":5126)",
                R"("bufferView":2,"byteOffset":1,"normalized":true,"componentType":5120)"},
               {R"("byteOffset":60)", R"("byteStride":4,"byteOffset":60)"},
               {one_node, R"("nodes":[{"mesh":0,"scale":[8,1,-4]}])"}},
              packed<std::int8_t>({9, 0, 0, 0, 9, 0, 0, -127, 9, 127, 0, -128, 9, 127, 0, 0}))
            .vertices == floor_vertices);
  const std::array<std::string, 2> sparse{
      R"("type":"VEC3")", R"("type":"VEC3","sparse":{"count":1,"values":{"bufferView":2},)"
                          R"("indices":{"bufferView":2,"byteOffset":12,"componentType":5121}})"};
  const std::string point = packed<float>({1, 2, 3});
  CHECK(parse({sparse}, point + "\2").vertices ==
        std::vector<Vec3>{{0, 0, 0}, {0, 0, 4}, {1, 2, 3}, {8, 0, 0}});
  CHECK(parse({sparse, {R"("bufferView":0,)", ""}}, point + "\2").vertices ==
        std::vector<Vec3>{{}, {}, {1, 2, 3}, {}});
  CHECK_THROWS_WITH(parse({sparse}, point + "\4"), contains("replaces element 4, and has only 4"));
}

TEST_CASE("each instance of a mesh is placed within its node") {
  const Level level =
      parse({{one_node, R"("nodes":[{"mesh":0,"scale":[2,1,1],"extensions":)"
                        R"({"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":2}}}}])"},
             {R"("SCALAR"})",
              R"("SCALAR"},{"bufferView":2,"componentType":5126,"count":2,"type":"VEC3"})"}},
            packed<float>({0, 5, 0, 10, 0, 0}));
  CHECK(area_facing_up(level) == 128);
  CHECK(level.bounds().high == Vec3{36, 5, 4});
}

TEST_CASE("a required extension is refused by name only if it shapes the geometry") {
  const auto require = [](const std::string& name) {
    return parse({{R"("scene":0)", R"("extensionsRequired":[")" + name + R"("])"}});
  };
  CHECK(require("KHR_texture_basisu").vertices == floor_vertices);
  CHECK(require("KHR_materials_unlit").vertices == floor_vertices);
  CHECK_THROWS_WITH(require("KHR_draco_mesh_compression"), contains("compressed by Draco"));
  CHECK_THROWS_WITH(require("ACME_voxels"), contains("requires the extension ACME_voxels"));
}

TEST_CASE("a buffer is read only from a plain file, by a path relative to the level") {
  const test::ScratchFolder folder;
  const GltfSample sample = test::gltf_floor();
  const std::string whole = folder.write("data/whole.bin", sample.buffer);
  folder.write("short.bin", "1234");
  const auto open = [&](const std::string& uri) {
    return parse_level(folder.path("l.gltf"), sample.gltf(uri), {});
  };
  CHECK_THROWS_WITH(open("file://" + whole), contains("is not a relative path"));
  CHECK_THROWS_WITH(open(whole), contains("is not a relative path"));
  CHECK_THROWS_WITH(open("gone.bin"), contains("gone.bin is missing"));
  CHECK_THROWS_WITH(open("data"), contains("not a plain file"));
  CHECK_THROWS_WITH(open("short.bin"), contains("buffers[0]: it is cut short, at 4 of 60 bytes"));
  CHECK_THROWS_WITH(open("data:;base64,AAAA"), contains("base64 is not as long"));
}

TEST_CASE("a bad index, count, offset or cycle in a glTF is refused with its place") {
  const auto refuses = [](const std::string& from, const std::string& to,
                          const std::string& cause) {
    CHECK_THROWS_WITH(parse({{from, to}}), contains("l.glb: " + cause));
  };
  refuses(R"("scene":0)", R"("scene":1)", "scenes[1]: it is used, but the file has only 1");
  refuses(R"("nodes":[0])", R"("nodes":[3])", "nodes[3]: it is used");
  refuses(R"("mesh":0)", R"("mesh":1)", "meshes[1]: it is used");
  refuses(R"("mesh":0)", R"("mesh":-1)", "nodes[0].mesh: it must be a whole number");
  refuses(R"("mesh":0)", R"("children":[0])", "nodes[0]: it has two parents, or is its own");
  refuses(R"("mesh":0)", R"("mesh":0,"matrix":[1])", "nodes[0].matrix: it must be a list of 16");
  refuses(R"("mesh":0)", R"("mesh":0,"scale":[1e300,1,1])", "meshes[0]: a vertex is not finite");
  refuses(R"("material":0)", R"("material":1)", "materials[1]: it is used");
  refuses(R"("POSITION":0)", R"("POSITION":2)", "accessors[2]: it is used");
  refuses(R"("POSITION":0)", R"("POSITION":1)", "accessors[1]: its use needs elements of 3");
  refuses(R"("count":4)", R"("count":5)", "accessors[0]: its 5 elements run past the 48 bytes");
  refuses(R"("count":4)", R"("count":3)", "meshes[0]: it uses vertex 3, and has only 3");
  refuses(R"("count":4)", R"("count":0)", "meshes[0]: it uses vertex 0, and has only 0");
  refuses(R"("count":6)", R"("count":5)", "meshes[0]: 5 corners in mode 4");
  refuses("5123", "5122", "accessors[1]: indices must be unsigned");
  refuses(R"("byteOffset":48)", R"("byteOffset":49)", "bufferViews[1]: it runs past the 60 bytes");
  refuses(R"("buffer":0)", R"("buffer":1)", "buffers[1]: it is used");
  refuses(R"("2.0")", R"("1.0")", "this glTF has version '1.0'");
  refuses(R"("scene":0)", R"("scene":,)", "the JSON: parse error at line 1, column 36");
  refuses(R"("scene":0)", "\"a\":" + std::string(99999, '[') + std::string(99999, ']'), "a[0][0]");
  CHECK_THROWS_WITH(parse({{R"("byteStride":12)", R"("byteStride":6)"}}, "", test::meshopt_floor()),
                    contains("bufferViews[0]: its meshopt mode, filter, stride and count"));
}

}  // namespace throng::nav
