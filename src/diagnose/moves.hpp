// Where to start looking for a picture or an object that has moved, and along which axes.
#pragma once

#include "diagnose/aligning.hpp"

namespace goldrast {

/// For a mistake that is fitted by Method::Shift, Aspect or Viewport.
Alignment pictureMoved(const Mistake& mistake, const Survey& survey);

/// True of a viewport that only scales about the centre, and of an object that moves straight at
/// the eye. Another lens, or another size of object, gives the same picture and is the likelier
/// bug.
bool looksLikeScaling(const Hypothesis& hypothesis, const Scene& scene);

/// The objects that may have moved, the likeliest first. A model's parts move together.
std::vector<Owners> mayHaveMoved(const Survey& survey);

/// For objects that have moved by one offset. Nothing if none shows, or the budget is spent.
std::optional<Alignment> objectsMoved(const Mistake& mistake, const Owners& objects,
                                      Sketcher& sketcher);

/// For both at once, starting from values that were found for each alone.
Alignment joined(const Alignment& first, const Alignment& second);

}  // namespace goldrast
