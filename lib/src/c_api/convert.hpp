// Turns the C API's arguments into the C++ API's. What has the same layout in both is not copied.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <type_traits>

#include "vantage/scene_index.hpp"
#include "vantage/vantage.h"
#include "vantage/vantage.hpp"

namespace vantage::c_api {

/// The C++ type that lies in the bytes of a C type.
template <class C>
struct Twin {
  using Type = C;
};
// clang-format off
template <> struct Twin<vantage_vec3> { using Type = Vec3; };
template <> struct Twin<vantage_dvec3> { using Type = DVec3; };
template <> struct Twin<vantage_mat4> { using Type = Mat4; };
template <> struct Twin<vantage_lens> { using Type = Lens; };
template <> struct Twin<vantage_view_box> { using Type = ViewBox; };
template <> struct Twin<vantage_plane> { using Type = Plane; };
template <> struct Twin<vantage_clip> { using Type = Clip; };
template <> struct Twin<vantage_axes> { using Type = Axes; };
template <> struct Twin<vantage_frustum> { using Type = Frustum; };
template <> struct Twin<vantage_bounds> { using Type = Bounds; };
template <> struct Twin<vantage_index> { using Type = SceneIndex; };
template <> struct Twin<vantage_allocator> { using Type = Allocator; };
// A span is a pointer and then a size in libstdc++, libc++ and Microsoft's library. The tests would show any other.
template <> struct Twin<vantage_filter> { using Type = Filter; };
template <> struct Twin<vantage_detail> { using Type = Detail; };
template <> struct Twin<vantage_list> { using Type = std::span<std::uint32_t>; };
// clang-format on

template <class C>
auto* twin(C* pointer) {
  using Plain = typename Twin<std::remove_const_t<C>>::Type;
  // Bounds and the index have room to grow.
  constexpr bool roomy = std::is_same_v<Plain, Bounds> || std::is_same_v<Plain, SceneIndex>;
  static_assert(roomy ? sizeof(Plain) <= sizeof(C) : sizeof(Plain) == sizeof(C));
  return reinterpret_cast<std::conditional_t<std::is_const_v<C>, const Plain, Plain>*>(pointer);
}

template <class C>
auto array(C* first, std::size_t count) {
  return std::span(twin(first), count);
}

/// For calls that have no result to report a null pointer in.
template <class C>
const auto& twin_or_zero(const C* pointer) {
  static constexpr C zero{};
  return *twin(pointer != nullptr ? pointer : &zero);
}

template <class C>
C to_c(const typename Twin<C>::Type& value) {
  C copy{};
  std::memcpy(&copy, &value, sizeof value);
  return copy;
}

/// Builds what make() gives where it is returned: a copy would cost more than a small cull.
template <class Make>
vantage_bounds bounds_from(Make make) {
  vantage_bounds bounds;
  ::new (twin(&bounds)) Bounds(make());
  return bounds;
}

inline vantage_result to_c(const Result& result) {
  return {static_cast<vantage_error>(result.error), result.count, result.message};
}

template <class T, class CView>
detail::View view_of(const CView& view) {
  using detail::Form;
  Form form = Form::bad_layout;
  if (view.layout == VANTAGE_LAYOUT_ITEMS) {
    form = Form::together;
  } else if (view.layout == VANTAGE_LAYOUT_ABSENT && view.at[0] == nullptr && view.count == 0) {
    return {};
  } else if (view.layout == VANTAGE_LAYOUT_SPLIT && detail::components_of<T> <= 4) {
    form = detail::components_of<T> == 1 ? Form::together : Form::split;
  } else if (view.layout >= VANTAGE_LAYOUT_ROWS && view.layout <= VANTAGE_LAYOUT_COLUMNS_3X4 &&
             std::is_same_v<T, Mat4>) {
    form = static_cast<Form>(view.layout - VANTAGE_LAYOUT_ROWS + static_cast<int>(Form::rows));
  }
  const auto at = [&](int c) { return static_cast<const std::byte*>(view.at[c]); };
  return {{at(0), at(1), at(2), at(3)}, view.stride, view.count, form};
}

template <class T>
In<T> in(const vantage_in& view) {
  return In<T>(view_of<T>(view));
}

// convert(argument, As<Parameter>{}) for each kind of parameter.

template <class Parameter>
struct As {};

template <class T>
In<T> convert(const vantage_in& view, As<In<T>>) {
  return in<T>(view);
}

template <class T>
Out<T> convert(const vantage_out& view, As<Out<T>> = {}) {
  return Out<T>(view_of<T>(view));
}

inline Basis convert(const vantage_basis& basis, As<Basis> = {}) {
  return {convert<Vec3>(basis.front), convert<Vec3>(basis.up), convert<Vec3>(basis.right)};
}

inline CameraOutputs convert(const vantage_camera_outputs& out, As<CameraOutputs>) {
  return {convert(out.basis), convert<Mat4>(out.view), convert<Mat4>(out.projection),
          convert<Mat4>(out.view_projection), array(out.frusta, out.frustum_count)};
}

inline ParallelFor convert(const vantage_parallel_for* parallel, As<ParallelFor> = {}) {
  if (parallel == nullptr || parallel->run == nullptr) return {};
  const auto run = [](void* self, std::size_t count, Task task) {
    const auto& callers = *static_cast<const vantage_parallel_for*>(self);
    callers.run(callers.loop, count, task.run, task.work);
  };
  return {run, const_cast<vantage_parallel_for*>(parallel)};
}

/// Becomes no_options itself for a null pointer, which a cull knows by its address.
struct MaybeOptions {
  std::optional<CullOptions> given;

  operator const CullOptions&() const { return given ? *given : no_options; }
};

inline MaybeOptions convert(const vantage_cull_options* options, As<CullOptions>) {
  MaybeOptions converted;
  if (options == nullptr) return converted;
  converted.given.emplace(CullOptions{options->first_index, in<std::uint32_t>(options->layers), *twin(&options->filter),
                                      array(options->view_filters, options->view_filter_count), options->exact,
                                      *twin(&options->detail), convert(options->parallel)});
  return converted;
}

template <class Enum>
  requires std::is_enum_v<Enum>
Enum convert(std::int32_t value, As<Enum>) {
  return static_cast<Enum>(value);
}

template <class C>
const typename Twin<C>::Type& convert(const C& value, As<typename Twin<C>::Type>) {
  return *twin(&value);
}

template <class C>
const typename Twin<C>::Type& convert(const C* pointer, As<typename Twin<C>::Type>) {
  return *twin(pointer);
}

/// The complaint about an argument that must not be null and is.
template <class C>
const char* missing([[maybe_unused]] const C& argument) {
  if constexpr (std::is_pointer_v<C>) {
    using Object = std::remove_const_t<std::remove_pointer_t<C>>;
    if (argument != nullptr) return nullptr;
    if (std::is_same_v<Object, vantage_frustum>) return "frustum: null pointer";
    if (std::is_same_v<Object, vantage_bounds>) return "bounds: null pointer";
    if (std::is_same_v<Object, vantage_index>) return "index: null pointer";
  }
  return nullptr;
}

template <class... Arguments>
const char* first_missing(const Arguments&... arguments) {
  for (const char* fault : {missing(arguments)...}) {
    if (fault != nullptr) return fault;
  }
  return nullptr;
}

template <class... Parameters, class... Arguments>
vantage_result call(Result (*function)(Parameters...), const Arguments&... arguments) {
  if (const char* fault = first_missing(arguments...)) return {VANTAGE_ERROR_NULL_POINTER, 0, fault};
  return to_c(function(convert(arguments, As<std::remove_cvref_t<Parameters>>{})...));
}

/// The culls of Bounds and of a SceneIndex share their names. These pick one.
template <class Objects, class Word>
using CullOne = Result (*)(const Frustum&, const Objects&, std::span<Word>, const CullOptions&);
template <class Objects, class Word>
using CullSeveral = Result (*)(std::span<const Frustum>, const Objects&, std::span<Word>, const CullOptions&);

}  // namespace vantage::c_api
