// Holds schema/scene.schema.json against the reader.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "goldrast/goldrast.hpp"
#include "support/files.hpp"

namespace goldrast::test {
namespace {

using Json = nlohmann::ordered_json;
using Pointer = Json::json_pointer;

fs::path schemaFile() { return sourceFolder() / "schema/scene.schema.json"; }

// Where one of the schema's objects stands in a scene, and the least that it must hold there.
struct Site {
  std::string definition;
  std::string pointer;
  std::vector<std::string> forms{"{}"};
};

std::vector<Site> sites() {
  return {{"", "", {}},
          {"conventions", "/conventions"},
          {"image", "/image"},
          {"camera", "/camera"},
          {"pose", "/camera/pose"},
          {"intrinsics", "/camera/intrinsics", {R"({"fx": 9, "fy": 9, "cx": 1, "cy": 1})"}},
          {"light", "/lights/0", {R"({"type": "directional"})", R"({"type": "spot"})"}},
          {"object", "/objects/0", {R"({"shape": "quad"})", R"({"mesh": "model.obj"})"}},
          {"material", "/objects/0/material"},
          {"texture", "/objects/0/material/texture", {R"({"file": "texture.png"})"}},
          {"shader", "/shader", {R"({"vertex": "a", "fragment": "b"})"}}};
}

std::vector<Json> scenesAround(const Site& site) {
  const Json plain =
      Json::parse(R"({"camera": {}, "lights": [{}], "objects": [{"shape": "quad"}]})");
  std::vector<Json> scenes(std::max<std::size_t>(site.forms.size(), 1), plain);
  for (std::size_t i = 0; i < site.forms.size(); ++i)
    scenes[i][Pointer(site.pointer)] = Json::parse(site.forms[i]);
  return scenes;
}

Json with(Json scene, const Site& site, const std::string& key, const Json& value) {
  scene[Pointer(site.pointer)][key] = value;
  return scene;
}

class Judges {
 public:
  Judges() {
    folder_.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    writePng({1, 1, false, {{9, 9, 9, 255}}}, folder_ / "texture.png");
  }

  [[nodiscard]] Scene load(const Json& scene) const {
    return loadScene(folder_.write("scene.json", scene.dump()));
  }

  [[nodiscard]] bool readerAccepts(const Json& scene) const {
    try {
      return !load(scene).sources.empty();
    } catch (const Error&) {
      return false;
    }
  }

  /// The scene with every default filled in.
  [[nodiscard]] std::string spelledOut(const Json& scene) const {
    return readFile(exportScene(load(scene), folder_ / "export").back());
  }

  /// By another project's validator.
  [[nodiscard]] bool schemaAcceptsAll(const std::vector<Json>& scenes) const {
    std::string command = quote(GOLDRAST_JSONSCHEMA);
    for (std::size_t i = 0; i < scenes.size(); ++i)
      command += " -i " + quote(folder_.write(fmt::format("{}.json", i), scenes[i].dump()));
    const CommandResult result = folder_.run(command + " " + quote(schemaFile()));
    return result.exitCode == 0;
  }

 private:
  TempFolder folder_;
};

Json propertiesOf(const Site& site) {
  const Json schema = Json::parse(readFile(schemaFile()));
  return (site.definition.empty() ? schema : schema.at("definitions").at(site.definition))
      .at("properties");
}

std::vector<Json> valuesOffered(const Json& property) {
  std::vector<Json> values = property.value("enum", property.value("examples", Json::array()));
  if (property.contains("default")) values.push_back(property["default"]);
  return values;
}

}  // namespace

TEST_CASE("the schema has the reader's keys and names, and explains each key") {
  const Judges judges;
  for (const Site& site : sites()) {
    const Json scene = scenesAround(site).front();
    const auto complaint = [&](const std::string& key) {
      return errorOf([&] { static_cast<void>(judges.load(with(scene, site, key, "?"))); });
    };
    std::vector<std::string> keys;
    const Json properties = propertiesOf(site);
    for (const auto& [key, property] : properties.items()) {
      keys.push_back(key);
      CHECK((property.contains("description") || property.contains("$ref")));
      if (!property.contains("enum") || !property["enum"][0].is_string()) continue;
      checkMentions(
          complaint(key),
          {fmt::format("one of {}, but",
                       fmt::join(property["enum"].get<std::vector<std::string>>(), ", "))});
    }
    checkMentions(complaint("?"), {fmt::format("(expected one of: {})", fmt::join(keys, ", "))});
  }
}

TEST_CASE("the reader takes each value that the schema offers, and has its defaults") {
  const Judges judges;
  for (const Site& site : sites()) {
    const Json properties = propertiesOf(site);
    for (const auto& property : properties.items()) {
      INFO(site.definition, ".", property.key());
      for (const Json& value : valuesOffered(property.value())) {
        int accepted = 0;
        for (const Json& scene : scenesAround(site)) {
          const Json changed = with(scene, site, property.key(), value);
          if (!judges.readerAccepts(changed)) continue;
          ++accepted;
          if (value == property.value().value("default", Json()))
            CHECK(judges.spelledOut(changed) == judges.spelledOut(scene));
        }
        CHECK(accepted > 0);
      }
    }
  }
}

TEST_CASE("the schema accepts what the reader does") {
  NEEDS(fs::exists(GOLDRAST_JSONSCHEMA), "python3-jsonschema");
  const Judges judges;
  const Json probes =
      Json::parse(R"([true, 0, 1, 2.0, 0.5, -1, 200, "model.obj", [], [4, 4], [1, 2, 3],
    [1, 2, 3, 4], [[1], [2], [3]], ["clamp", "mirror"], {}])");
  std::vector<Json> accepted;
  for (const Site& site : sites()) {
    const Json properties = propertiesOf(site);
    for (const auto& [key, property] : properties.items()) {
      std::vector<Json> values = valuesOffered(property);
      values.insert(values.end(), probes.begin(), probes.end());
      for (const Json& scene : scenesAround(site)) {
        for (const Json& value : values) {
          if (Json changed = with(scene, site, key, value); judges.readerAccepts(changed))
            accepted.push_back(std::move(changed));
        }
      }
    }
  }
  for (const auto& entry : fs::recursive_directory_iterator(sourceFolder() / "scenes")) {
    if (entry.path().extension() == ".json")
      accepted.push_back(Json::parse(readFile(entry), nullptr, true, /*ignore_comments=*/true));
  }
  accepted.push_back(Json::parse(judges.spelledOut(accepted.front())));
  CHECK(accepted.size() > 290);
  CHECK(judges.schemaAcceptsAll(accepted));
}

TEST_CASE("the schema refuses the usual slips, as the reader does") {
  NEEDS(fs::exists(GOLDRAST_JSONSCHEMA), "python3-jsonschema");
  const Judges judges;
  for (const Json& scene :
       Json::parse(R"([{"camra": {}}, {"image": {"width": 16385}}, {"objects": [{}]},
         {"ambient": [1, 1]}, {"camera": {"fov_y": 30, "ortho_height": 2}}, {"api": "metal"}])")) {
    INFO(scene.dump());
    CHECK(!judges.readerAccepts(scene));
    CHECK(!judges.schemaAcceptsAll({scene}));
  }
}

}  // namespace goldrast::test
