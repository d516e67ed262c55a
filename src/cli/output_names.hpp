// What -o means.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "goldrast/files.hpp"
#include "goldrast/names.hpp"

namespace goldrast {
namespace cli {
enum class PictureFormat { Png, Bmp, Tga, Jpeg, Exr };
}  // namespace cli

template <>
inline constexpr auto kNames<cli::PictureFormat> =
    std::to_array<Named<cli::PictureFormat>>({{"png", cli::PictureFormat::Png},
                                              {"bmp", cli::PictureFormat::Bmp},
                                              {"tga", cli::PictureFormat::Tga},
                                              {"jpg", cli::PictureFormat::Jpeg},
                                              {"exr", cli::PictureFormat::Exr}});

}  // namespace goldrast

namespace goldrast::cli {

inline constexpr const char* kDefaultOutput = "out/";

struct OutputRequest {
  std::string output = kDefaultOutput;
  std::optional<PictureFormat> format{};
  std::vector<MapKind> maps{};
  std::optional<int> turns{};
};

/// No two files get one name, even where case is ignored: inputs that share one get -2, -3 and so
/// on.
class OutputNames {
 public:
  /// Throws Error if the request does not suit the inputs.
  OutputNames(const std::vector<std::filesystem::path>& inputs, const OutputRequest& request);

  /// Nothing for EXR, which holds floats.
  [[nodiscard]] std::optional<ImageFormat> imageFormat() const;
  [[nodiscard]] std::filesystem::path picture(std::size_t input, int turn) const;
  /// `extension` has its dot.
  [[nodiscard]] std::filesystem::path map(std::size_t input, int turn, MapKind kind,
                                          const char* extension) const;

 private:
  std::vector<std::filesystem::path> pictures_;
  PictureFormat format_;
  std::optional<int> turns_;
};

}  // namespace goldrast::cli
