// Included inside a namespace, so that lanes get a copy with their own instruction set.

/// A sample exactly on an edge belongs to the triangle whose left edge that is or, if the edge is
/// level, whose top edge (bottom edge for OpenGL). (a, b) points into the triangle.
template <typename Integer>
[[gnu::always_inline]] inline auto ownsSamplesOnEdge(const Integer& a, const Integer& b,
                                                     int ownedEdgeY) {
  return (a > Integer(0)) | ((a == Integer(0)) & (b * Integer(ownedEdgeY) > Integer(0)));
}
