// Works out a tile's legal values: contenders, then their colours, then what the target may store.
#pragma once

#include "validate/colorer.hpp"

namespace goldrast {

/// One device drawing into one kind of target.
struct Standard {
  Standard(Api api, const ImageSettings& image, Device device, Precision precision,
           EngineChoices choices = {});

  Latitude latitude;
  Storage storage;
};

/// Holds one worker's scratch memory.
class TileBounder {
 public:
  LegalTile bound(const ExactScene& scene, std::size_t tile, const ShaderModel& shaders,
                  const Standard& standard);

 private:
  Contenders contenders_;
  FragmentList list_;
  Colorer colorer_;
};

}  // namespace goldrast
