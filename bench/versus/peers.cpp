#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "goldrast/goldrast.hpp"
#include "versus/versus.hpp"

namespace goldrast::bench {
namespace {

constexpr const char* kSwiftShader = "/usr/lib/chromium/vk_swiftshader_icd.json";

std::vector<std::string> environmentFor(const fs::path& mesaPrefix) {
  const fs::path prefix = fs::absolute(mesaPrefix);
  return {"LD_LIBRARY_PATH=" + (prefix / "lib").string(),
          "__EGL_VENDOR_LIBRARY_DIRS=" + (prefix / "share/glvnd/egl_vendor.d").string(),
          "VK_DRIVER_FILES=" + (prefix / "share/vulkan/icd.d").string()};
}

// Draws an empty scene, to see whether the driver is there and what it is called.
void addIfFound(std::vector<Peer>& peers, const Settings& settings, Api api, Device device,
                std::vector<std::string> environment) {
  const Command command{
      {settings.programs / "goldrast-gpu", "--json", "--api", std::string(nameOf(api)), "--adapter",
       device == Device::Mesa ? "llvmpipe" : "swiftshader"},
      std::move(environment)};
  Command probe = command;
  probe.arguments.insert(probe.arguments.end(),
                         {writeFill(settings.scratch, {8, 8}), "--frames", "1"});
  const Finished finished = run(probe);
  if (!finished.succeeded) return;
  const auto result = nlohmann::json::parse(finished.output);
  const std::string driver = result.at("driver");
  const std::size_t version = driver.find("Mesa ");
  const std::string name = version == std::string::npos
                               ? "SwiftShader"
                               : driver.substr(version, driver.find('.', version) - version);
  peers.push_back({name + (api == Api::OpenGL ? " GL" : " VK"),
                   fmt::format("{}, {}", result.at("adapter").get<std::string>(), driver), api,
                   device, command});
}

}  // namespace

std::vector<Peer> findPeers(const Settings& settings) {
  std::vector<Peer> peers;
  for (const Api api : {Api::OpenGL, Api::Vulkan})
    addIfFound(peers, settings, api, Device::Mesa, {});
  for (const fs::path& prefix : settings.mesaPrefixes) {
    const std::size_t before = peers.size();
    for (const Api api : {Api::OpenGL, Api::Vulkan})
      addIfFound(peers, settings, api, Device::Mesa, environmentFor(prefix));
    if (peers.size() == before) throw Error(prefix.string() + ": found no Mesa drivers there");
  }
  addIfFound(peers, settings, Api::Vulkan, Device::SwiftShader,
             {std::string("VK_DRIVER_FILES=") + kSwiftShader});
  if (peers.empty())
    throw Error(
        "found no software driver; on Debian: apt-get install libegl-mesa0 mesa-vulkan-drivers");
  for (const Peer& peer : peers) fmt::print(stderr, "{}: {}\n", peer.label, peer.driver);
  return peers;
}

}  // namespace goldrast::bench
