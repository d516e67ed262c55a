// check-rooms looks at what this program links.
#include "goldrast/render.hpp"

int main() { return goldrast::render({}).pixels.empty() ? 1 : 0; }
