#include "api/usual.hpp"

namespace vantage {

VANTAGE_NOINLINE Hull take_reordered(const detail::View& view, std::size_t n, Stream& stream, std::uint8_t components,
                                     Role role, bool projective) {
  const Argument unnamed{&view, nullptr, messages_for<"">, components, sizeof(float), role, projective};
  Hull hull{};
  if (describe(unnamed, n, stream) && stream.access == Access::strided)
    for_each_region(stream, n, [&](const Region& whole) { hull = whole; });
  return hull;
}

}  // namespace vantage
