// How the library reads other types as its own items. Nothing is guessed from a type's size.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "vantage/types.hpp"

namespace vantage {

/// Where a matrix keeps its elements. The translation is a column.
enum class MatrixOrder : std::uint32_t {
  columns,      ///< Translation at floats 12, 13, 14: Mat4, glm::mat4, XMFLOAT4X4, Eigen::Matrix4f.
  rows,         ///< Translation at floats 3, 7, 11: a row-major Eigen matrix.
  rows_3x4,     ///< The same without its last row, which reads as 0 0 0 1: XMFLOAT3X4, VkTransformMatrixKHR.
  columns_3x4,  ///< Four columns of three, translation at floats 9, 10, 11: glm::mat4x3, XMFLOAT4X3.
};

/// A base for Layout: the type holds an `ItemType` whose components lie at these byte offsets.
template <class ItemType, std::size_t... Offsets>
struct ComponentLayout {
  using Item = ItemType;
  static constexpr std::array<std::size_t, sizeof...(Offsets)> offsets{Offsets...};
};

/// A base for Layout: the type holds a matrix of floats that starts at byte `Offset`.
template <MatrixOrder Order, std::size_t Offset = 0>
struct MatrixLayout : ComponentLayout<Mat4, Offset> {
  static constexpr MatrixOrder order = Order;
};

}  // namespace vantage

#include "vantage/detail/known_layouts.hpp"

namespace vantage {

/// Tells what a T holds. It knows structs with members x, y, z (and w), in either case and any order; arrays of three
/// or four floats; and the vectors, quaternions and matrices of GLM, Eigen and DirectXMath. Specialise it for the rest:
///
///     template <> struct vantage::Layout<Rotor> : vantage::ComponentLayout<vantage::Quat, 4, 8, 12, 0> {};
///     template <> struct vantage::Layout<Matrix> : vantage::MatrixLayout<vantage::MatrixOrder::rows> {};
template <class T>
struct Layout : decltype(detail::known_layout<T>()) {};

/// The library's item that a T holds.
template <class T>
using ItemOf = typename Layout<std::remove_cvref_t<T>>::Item;

/// Four named components serve as a quaternion or a vector. Four unnamed ones have no known order, so are no
/// quaternion.
template <class From, class To>
concept ReadsAs = std::same_as<From, To> || (std::same_as<From, Quat> && std::same_as<To, Vec4>);

template <class T, class Item>
concept Holds = ReadsAs<ItemOf<T>, Item>;

}  // namespace vantage
