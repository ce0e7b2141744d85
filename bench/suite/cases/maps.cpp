// The grid of cases for the calls that map items to items.
#include <algorithm>
#include <string_view>

#include "suite/data/map_calls.hpp"

namespace vantage::bench {
namespace {

using Form = Arrangement::Form;

constexpr std::size_t in_cache = 4096, odd = 1003, million = 1 << 20, huge = 1 << 24;

const Arrangement packed{"packed", Form::arrays}, soa{"soa", Form::soa}, mixed{"mixed", Form::mixed},
    structs{"structs", Form::structs}, shared{"shared", Form::arrays};

const MapCall* call_named(std::string_view name) {
  return &*std::ranges::find_if(map_calls(), [&](const MapCall& call) { return call.name == name; });
}

Run library_run(LibraryCall call) {
  return on<MapJob>([call](MapJob& job, std::size_t) { job.run(call); });
}

Case& add(Suite& suite, const MapRecipe& recipe, const std::string& contents = "") {
  const MapCall& call = *recipe.call;
  Case& added = suite.add(call.name, recipe.layout.label() + contents, recipe.size,
                          [recipe] { return std::make_unique<MapJob>(recipe); });
  added.sample = sample_of<MapJob>(recipe);
  added.add_backends(library_run(call.library));
  const bool strided = recipe.layout.form == Form::structs || recipe.layout.form == Form::mixed;
  for (const PeerLoop& peer : peer_loops(call.name, strided ? "strided" : recipe.layout.name)) {
    added.add_peer(peer, on<MapJob>([loop = peer.loop](MapJob& job, std::size_t) { job.run_peer(loop); }));
  }
  if (&call == call_named("euler_camera"))
    added.add_yardsticks("separate", library_run(euler_camera_by_separate_calls));
  added.add_floor();
  return added;
}

struct Headline {
  std::string_view call, layout;
  std::vector<Target> targets;
};

void mark_headline(Case& of) {
  static const Headline headlines[] = {
      {"look_at", "packed", {{"glm", 5}}},
      {"basis_from_euler", "packed", {{"glm", 20}}},
      {"basis_from_euler", "soa", {{"ispc", 1.5}}},
      {"steer", "packed", {{"glm", 20}}},
      {"slerp", "packed", {{"glm", 25}}},
      {"rotate", "packed", {{"glm", 1.3}, {"eigen", 1.3}}},
      {"euler_camera", "packed", {{"separate", 1.5}}},
  };
  for (const Headline& headline : headlines) {
    if (of.call != headline.call || of.layout != headline.layout) continue;
    of.headline = true;
    of.targets = headline.targets;
  }
}

std::size_t bytes_of_item(const MapCall& call) {
  std::size_t bytes = 0;
  for (const Parameter& parameter : call.parameters) bytes += 4 * parameter.floats;
  return bytes;
}

void add_every_call(Suite& suite) {
  for (const MapCall& call : map_calls()) {
    for (const Arrangement& layout : {packed, soa}) mark_headline(add(suite, {&call, layout, in_cache}));
    for (const Arrangement& layout : {structs, mixed}) add(suite, {&call, layout, in_cache});
    // Items with a Frustum are past the caches long before a million.
    const std::size_t large = bytes_of_item(call) > sizeof(Frustum) ? million / 8 : million;
    for (const std::size_t size : {std::size_t{1}, std::size_t{64}, odd, large}) add(suite, {&call, packed, size});
  }
}

/// The driver is the same for all calls, so a few stand for the rest in the further sizes and layouts.
void add_more_shapes(Suite& suite) {
  for (const char* name : {"sincos", "rotate", "slerp", "basis_from_euler", "steer", "look_at"}) {
    const MapCall* call = call_named(name);
    for (const std::size_t size : {7U, 200U, 16384U}) add(suite, {call, packed, size});
    for (const std::size_t size : {std::size_t{64}, std::size_t{200}, odd}) add(suite, {call, soa, size});
    for (const Arrangement& layout : {packed.aligned(), packed.unaligned(), soa.unaligned()})
      add(suite, {call, layout, in_cache});
    for (const std::size_t stride : {20U, 64U, 108U, 256U}) {
      if (stride > bytes_of_item(*call)) add(suite, {call, Arrangement::strided(stride), in_cache});
    }
  }
  for (const Arrangement& layout : {soa, structs}) add(suite, {call_named("rotate"), layout, million});
  if (fits_in_memory(32 * huge)) add(suite, {call_named("conjugate"), packed, huge});

  const std::pair<const char*, std::size_t> with_a_value[] = {
      {"rotate", 0},         {"slerp", 2},   {"multiply_matrices", 0},    {"transform_points", 0},
      {"project_points", 0}, {"look_at", 2}, {"transform_directions", 0}, {"frusta", 3}};
  for (const auto& [name, argument] : with_a_value) add(suite, {call_named(name), shared, in_cache, argument});
}

void add_c_calls(Suite& suite) {
  static const auto with = [](MapCall call, LibraryCall library) {
    call.library = library;
    return call;
  };
  static const MapCall calls[] = {with(*call_named("look_at"), look_at_through_c),
                                  with(*call_named("rotate"), rotate_through_c)};
  for (const MapCall& call : calls) {
    for (const std::size_t size : {std::size_t{1}, std::size_t{64}, in_cache})
      add(suite, {&call, packed, size}).call += "-c";
  }
}

bool shrink_vector_to_subnormal(std::size_t /*i*/, float* const* arguments) {
  for (float& component : std::span(arguments[1], 3)) component *= 1e-40F;
  return false;
}

bool put_every_eighth_eye_on_its_target(std::size_t i, float* const* arguments) {
  if (i % 8 == 0) std::copy_n(arguments[1], 3, arguments[0]);
  return i % 8 == 0;
}

const Registration registration([](Suite& suite) {
  add_every_call(suite);
  add_more_shapes(suite);
  add_c_calls(suite);
  add(suite, {.call = call_named("rotate"), .layout = packed, .size = in_cache, .spoil = shrink_vector_to_subnormal},
      "-subnormal");
  add(suite,
      {.call = call_named("look_at"), .layout = packed, .size = in_cache, .spoil = put_every_eighth_eye_on_its_target},
      "-degenerate");
});

}  // namespace
}  // namespace vantage::bench
