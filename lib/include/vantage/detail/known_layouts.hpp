// Recognises other libraries' types by their members, so that none of their headers is needed. Part of layout.hpp.
#pragma once

namespace vantage::detail {

struct NoLayout {};

template <class T, class... Candidates>
concept OneOf = (std::same_as<T, Candidates> || ...);

template <class Scalar, std::size_t... Offsets>
constexpr auto vector_layout() {
  if constexpr (std::same_as<Scalar, float> && sizeof...(Offsets) == 3) {
    return ComponentLayout<Vec3, Offsets...>{};
  } else if constexpr (std::same_as<Scalar, float> && sizeof...(Offsets) == 4) {
    return ComponentLayout<Vec4, Offsets...>{};
  } else if constexpr (std::same_as<Scalar, double> && sizeof...(Offsets) == 3) {
    return ComponentLayout<DVec3, Offsets...>{};
  } else {
    return NoLayout{};
  }
}

template <class Scalar, std::size_t... Offsets>
using QuatLayout = std::conditional_t<std::same_as<Scalar, float>, ComponentLayout<Quat, Offsets...>, NoLayout>;

template <class Scalar, int Count>
constexpr auto array_layout() {
  constexpr std::size_t step = sizeof(Scalar);
  if constexpr (Count == 3) {
    return vector_layout<Scalar, 0, step, 2 * step>();
  } else if constexpr (Count == 4) {
    return vector_layout<Scalar, 0, step, 2 * step, 3 * step>();
  } else {
    return NoLayout{};
  }
}

template <class Scalar, int Rows, int Columns, bool RowMajor>
constexpr auto matrix_layout() {
  if constexpr (Rows == 1 || Columns == 1) {
    return array_layout<Scalar, Rows * Columns>();
  } else if constexpr (std::same_as<Scalar, float> && Rows == 4 && Columns == 4) {
    return MatrixLayout<(RowMajor ? MatrixOrder::rows : MatrixOrder::columns)>{};
  } else if constexpr (std::same_as<Scalar, float> && Rows == 3 && Columns == 4) {
    return MatrixLayout<(RowMajor ? MatrixOrder::rows_3x4 : MatrixOrder::columns_3x4)>{};
  } else {
    return NoLayout{};
  }
}

template <class T>
struct ArrayLayout : NoLayout {};
template <class Scalar, std::size_t Count>
struct ArrayLayout<Scalar[Count]> : decltype(array_layout<Scalar, Count>()) {};
template <class Scalar, std::size_t Count>
struct ArrayLayout<std::array<Scalar, Count>> : ArrayLayout<Scalar[Count]> {};

template <class T>
concept LowerCaseXyz = std::is_standard_layout_v<T> && std::is_floating_point_v<decltype(T::x)> &&
                       std::same_as<decltype(T::x), decltype(T::y)> && std::same_as<decltype(T::x), decltype(T::z)>;
template <class T>
concept UpperCaseXyz = std::is_standard_layout_v<T> && std::is_floating_point_v<decltype(T::X)> &&
                       std::same_as<decltype(T::X), decltype(T::Y)> && std::same_as<decltype(T::X), decltype(T::Z)>;

template <class T>
constexpr auto named_layout() {
  if constexpr (LowerCaseXyz<T>) {
    if constexpr (requires(T item) { item.w; }) {
      return QuatLayout<std::conditional_t<std::same_as<decltype(T::x), float>, decltype(T::w), void>, offsetof(T, x),
                        offsetof(T, y), offsetof(T, z), offsetof(T, w)>{};
    } else {
      return vector_layout<decltype(T::x), offsetof(T, x), offsetof(T, y), offsetof(T, z)>();
    }
  } else if constexpr (requires(T item) { item.W; }) {
    return QuatLayout<std::conditional_t<std::same_as<decltype(T::X), float>, decltype(T::W), void>, offsetof(T, X),
                      offsetof(T, Y), offsetof(T, Z), offsetof(T, W)>{};
  } else {
    return vector_layout<decltype(T::X), offsetof(T, X), offsetof(T, Y), offsetof(T, Z)>();
  }
}

// Maps, blocks and expressions have no Options or are not their own PlainObject: they do not hold their elements.
// A derived type that is larger than its elements may keep them anywhere.
template <class T>
concept EigenMatrix = std::derived_from<T, typename T::PlainObject> && sizeof(T) == sizeof(typename T::PlainObject) &&
                      requires { T::IsRowMajor; };
template <class T>
concept EigenQuaternion = EigenMatrix<typename T::Coefficients> && sizeof(T) == sizeof(typename T::Coefficients) &&
                          requires(T q) { q.slerp(0, q); };
template <class T>
concept EigenTransform = EigenMatrix<typename T::MatrixType> && sizeof(T) == sizeof(typename T::MatrixType) &&
                         requires(T transform) { transform.translation(); };
template <class T>
concept GlmMatrix = requires { typename T::transpose_type; } &&
                    sizeof(typename T::col_type) == T::col_type::length() * sizeof(typename T::value_type);
template <class T>
concept DirectXMatrix = std::same_as<decltype(T::_11), float> && std::same_as<decltype(T::_33), float> &&
                        std::is_standard_layout_v<T> && offsetof(T, _11) == 0 && offsetof(T, _12) == sizeof(float) &&
                        offsetof(T, _21) == (requires(T matrix) { matrix._14; } ? 4 : 3) * sizeof(float);

template <class T>
constexpr auto known_layout() {
  if constexpr (OneOf<T, float, std::uint32_t, ViewBox>) {
    return ComponentLayout<T, 0>{};
  } else if constexpr (OneOf<T, Vec4, Lens>) {
    return ComponentLayout<T, 0, 4, 8, 12>{};
  } else if constexpr (std::same_as<T, Mat4>) {
    return MatrixLayout<MatrixOrder::columns>{};
  } else if constexpr (EigenMatrix<T>) {
    return matrix_layout<typename T::Scalar, T::RowsAtCompileTime, T::ColsAtCompileTime, T::IsRowMajor != 0>();
  } else if constexpr (EigenQuaternion<T>) {
    return QuatLayout<typename T::Scalar, 0, 4, 8, 12>{};
  } else if constexpr (EigenTransform<T>) {
    return known_layout<typename T::MatrixType>();
  } else if constexpr (GlmMatrix<T>) {
    return matrix_layout<typename T::value_type, T::col_type::length(), T::length(), false>();
  } else if constexpr (DirectXMatrix<T>) {
    // XMFLOAT4X4 and XMFLOAT4X3 hold row-vector matrices; XMFLOAT3X4 holds the transpose of one.
    constexpr bool has_41 = requires(T matrix) { matrix._41; };
    constexpr bool has_14 = requires(T matrix) { matrix._14; };
    return matrix_layout<float, (has_41 && has_14 ? 4 : 3), (has_41 || has_14 ? 4 : 3), !has_41>();
  } else if constexpr (LowerCaseXyz<T> || UpperCaseXyz<T>) {
    return named_layout<T>();
  } else {
    return ArrayLayout<T>{};
  }
}

}  // namespace vantage::detail
