#include "suite/data/map_job.hpp"

#include <algorithm>

#include "reference/frustum.hpp"

namespace vantage::bench {
namespace {

using Compare = Parameter::Compare;
using Use = Region::Use;

/// A prime, so that no tile or vector width divides it.
constexpr std::size_t longest_period = 4099;
/// Room for the outputs of any call.
constexpr std::size_t output_room = 96;
constexpr std::size_t corner_floats = 24, peer_frustum_floats = 24;

/// These tell right from wrong; the tests hold the library to its stated accuracy. Frusta are widened on purpose.
constexpr double library_tolerance = 2e-5, loose_tolerance = 5e-3;

std::vector<Field> fields_of(const MapRecipe& recipe) {
  std::vector<Field> fields;
  fields.reserve(recipe.call->parameters.size());
  for (const Parameter& p : recipe.call->parameters) {
    fields.push_back({p.floats, p.use, p.compare == Compare::as_frustum, fields.size() == recipe.shared});
  }
  return fields;
}

std::size_t compared_floats(const Parameter& p) { return p.compare == Compare::as_frustum ? corner_floats : p.floats; }

/// Relative to each vector or column that is longer than 1. NaN if anything is.
double error_of(const Parameter& p, const double* given, const double* expected) {
  if (p.compare == Compare::as_angle) return std::abs(std::remainder(*given - *expected, 2 * reference::pi));
  const std::size_t floats = compared_floats(p), group = floats % 3 == 0 ? 3 : std::min<std::size_t>(floats, 4);
  double agreement = 0, error = 0;
  for (std::size_t c = 0; p.compare == Compare::as_rotation && c < floats; ++c) agreement += given[c] * expected[c];
  for (std::size_t first = 0; first < floats; first += group) {
    double scale = 1, difference = 0;
    for (std::size_t c = first; c < first + group; ++c) {
      if (std::isnan(given[c] - expected[c])) return NAN;
      scale = std::max(scale, std::abs(expected[c]));
      difference = std::max(difference, std::abs((agreement < 0 ? -given[c] : given[c]) - expected[c]));
    }
    error = std::max(error, difference / scale);
  }
  return error;
}

}  // namespace

MapJob::MapJob(const MapRecipe& recipe)
    : recipe_(recipe),
      arrays_(recipe.layout, fields_of(recipe), recipe.size),
      peer_arguments_(arrays_.for_peers()),
      period_(std::min(recipe.size, longest_period)) {
  const std::vector<Parameter>& parameters = recipe.call->parameters;
  for (std::size_t a = 0; a < parameters.size(); ++a) {
    item_floats_ += parameters[a].floats;
    if (parameters[a].compare == Compare::as_frustum) peer_arguments_.arrays[a].stride = 4 * peer_frustum_floats;
  }
  items_.assign(period_ * item_floats_, NAN);
  expected_.resize(period_ * output_room);
  Random random(5);
  std::vector<float*> arguments(parameters.size());
  for (std::size_t i = 0; i < period_; ++i) {
    float* const item = &items_[i * item_floats_];
    float* at = item;
    for (std::size_t a = 0; a < parameters.size(); at += parameters[a++].floats) {
      arguments[a] = at;
      if (parameters[a].make != nullptr) parameters[a].make(random, at);
      if (a == recipe.shared && i > 0) std::copy_n(at - item_floats_, parameters[a].floats, at);
    }
    spoilt_.push_back(recipe.spoil != nullptr && recipe.spoil(i, arguments.data()));
    recipe.call->oracle(arguments.data(), &expected_[i * output_room]);
  }
  fill(true);
  traffic = arrays_.traffic();
}

void MapJob::fill(bool inputs_too) {
  std::size_t offset = 0, a = 0;
  for (const Parameter& p : recipe_.call->parameters) {
    for (std::size_t i = 0, j = 0; i < recipe_.size && (inputs_too || p.use != Use::read); ++i) {
      for (std::size_t c = 0; c < p.floats; ++c) arrays_.at(a, i, c) = items_[j * item_floats_ + offset + c];
      if (++j == period_) j = 0;
    }
    offset += p.floats;
    ++a;
  }
}

void MapJob::read_output(std::size_t argument, std::size_t item, bool from_peer, double* into) const {
  const Parameter& p = recipe_.call->parameters[argument];
  if (p.compare != Compare::as_frustum) {
    for (std::size_t c = 0; c < p.floats; ++c) into[c] = arrays_.at(argument, item, c);
    return;
  }
  Vec3 corners[8];
  if (!from_peer) require(Views{arrays_}.frusta(argument)[item].corners(corners));
  const auto plane = [&](std::size_t side) {
    const float* f = &arrays_.at(argument, 0, 0) + item * peer_frustum_floats + 4 * side;
    return reference::HalfSpace<double>{{f[0], f[1], f[2]}, f[3]};
  };
  for (std::size_t k = 0; k < 8; ++k) {
    const Vector corner = from_peer
                              ? reference::meeting_point(plane(k & 1), plane(2 + (k >> 1 & 1)), plane(4 + (k >> 2)))
                              : exact(corners[k]);
    into = std::ranges::copy(std::array{corner.x, corner.y, corner.z}, into).out;
  }
}

double MapJob::check(const Contender& who, std::size_t /*step*/) {
  const bool peer = who.role == Role::peer;
  const std::vector<Parameter>& parameters = recipe_.call->parameters;
  double largest = 0;
  for (std::size_t i = 0, j = 0; i < recipe_.size; ++i, j = j + 1 == period_ ? 0 : j + 1) {
    if (peer && spoilt_[j]) continue;  // Peers promise nothing for such input.
    const double* expected = &expected_[j * output_room];
    for (std::size_t a = 0; a < parameters.size(); ++a) {
      const Parameter& p = parameters[a];
      if (p.use == Use::read) continue;
      double given[corner_floats];
      read_output(a, i, peer, given);
      const double error = error_of(p, given, expected);
      if (!(error <= (peer || p.compare == Compare::as_frustum ? loose_tolerance : library_tolerance))) {
        throw WrongResult("item " + std::to_string(i) + " of argument " + std::to_string(a) + " is off by " +
                          std::to_string(error));
      }
      largest = std::max(largest, error);
      expected += compared_floats(p);
    }
  }
  return largest;
}

}  // namespace vantage::bench
