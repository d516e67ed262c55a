// A target, its state, and a list of draws. The renderer, the validator and the GPU runners all
// take this, so none of them reads the rules of an API or a device out of a Scene.
#pragma once

#include <vector>

#include "pass/api_rules.hpp"
#include "pass/device_rules.hpp"
#include "pass/draw.hpp"
#include "pass/state.hpp"

namespace goldrast {

class Workers;

struct Pass {
  ImageSettings image;
  glm::ivec2 tiles;
  ApiRules api;
  CameraMatrices camera;
  ClipVolume clipVolume;
  Viewport viewport;
  SamplePattern samples;
  int ownedEdgeY;  ///< 1 if a triangle owns the samples on its top edge, -1 if on its bottom edge.
  DepthTest depthTest;
  DepthRule depth;
  ColorRounding rounding;
  LevelRule levelRule;
  bool lightsPixels;        ///< True if any draw needsPixelStage().
  bool paints;              ///< True if any draw isPainted().
  bool clampsSamples;       ///< A float target does not.
  std::vector<Draw> draws;  ///< One for each of the scene's objects, in their order.
  /// Where each draw starts among all the pass's triangles, and then their total.
  std::vector<std::size_t> firstTriangle;
};

/// Overwrites `pass`, which then points into the scene. The scene has passed check().
void lowerScene(Pass& pass, const Scene& scene, Device device, Workers& workers);

}  // namespace goldrast
