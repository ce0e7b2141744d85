// The untyped description of an array, which In and Out wrap and the library reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

#include "vantage/layout.hpp"

// For code that folds away once the view's form is known, but that looks too large to inline before.
#if defined(__GNUC__)
#define VANTAGE_VIEW_INLINE inline __attribute__((always_inline))
#else
#define VANTAGE_VIEW_INLINE inline
#endif

namespace vantage::detail {

/// How an item's components lie. The first four have the values of MatrixOrder.
enum class Form : std::uint32_t {
  together,  ///< In order, from at[0].
  rows,
  rows_3x4,
  columns_3x4,
  split,       ///< Component c at at[c].
  value,       ///< Held by the In itself.
  absent,      ///< A default-constructed view.
  ragged,      ///< soa() of arrays that differ in length.
  bad_slice,   ///< slice() past the end.
  bad_layout,  ///< A C view whose layout does not suit its item.
};

struct View {
  const std::byte* at[4] = {};
  std::size_t stride = 0;
  std::size_t count = 0;
  Form form = Form::absent;

  constexpr View() = default;
  constexpr View(const std::array<const std::byte*, 4>& first, std::size_t item_stride, std::size_t items,
                 Form item_form)
      : at{first[0], first[1], first[2], first[3]}, stride(item_stride), count(items), form(item_form) {}
  // Field by field. Copied whole, a view that was just built is read back in wider pieces than it was written in, and
  // those stalls cost more than a small call.
  constexpr View(const View& other)
      : View({other.at[0], other.at[1], other.at[2], other.at[3]}, other.stride, other.count, other.form) {}
  View& operator=(const View&) = default;
};

template <class Item>
using ScalarOf = std::conditional_t<std::same_as<Item, DVec3>, double,
                                    std::conditional_t<std::same_as<Item, std::uint32_t>, std::uint32_t, float>>;

template <class Item>
inline constexpr std::size_t components_of = sizeof(Item) / sizeof(ScalarOf<Item>);  // NOLINT(bugprone-*)

/// Null stays null, so that the library can report it.
inline const std::byte* offset_by(const void* pointer, std::size_t bytes) {
  return pointer != nullptr ? static_cast<const std::byte*>(pointer) + bytes : nullptr;
}

template <class T>
constexpr Form form_of() {
  if constexpr (std::same_as<ItemOf<T>, Mat4>) {
    return static_cast<Form>(Layout<T>::order);
  } else {
    constexpr auto offsets = Layout<T>::offsets;
    static_assert(offsets.size() == (components_of<ItemOf<T>> <= 4 ? components_of<ItemOf<T>> : 1),
                  "A Layout needs one offset for each component");
    for (std::size_t c = 0; c < offsets.size(); ++c) {
      if (offsets[c] != offsets[0] + c * sizeof(ScalarOf<ItemOf<T>>)) return Form::split;
    }
    return Form::together;
  }
}

template <class T>
View view_of(const void* first, std::size_t count, std::size_t stride) {
  constexpr Form form = form_of<T>();
  constexpr auto offsets = Layout<T>::offsets;
  View view{{}, stride, count, form};
  for (std::size_t c = 0; c < (form == Form::split ? offsets.size() : 1); ++c)
    view.at[c] = offset_by(first, offsets[c]);
  return view;
}

inline View slice(View view, std::size_t first, std::size_t count) {
  if (view.form >= Form::absent) return view;
  if (view.stride != 0 && (first > view.count || count > view.count - first)) return {{}, 0, count, Form::bad_slice};
  if (view.stride != 0 && count != 0) {
    for (const std::byte*& at : view.at) at = offset_by(at, first * view.stride);
  }
  view.count = count;
  return view;
}

/// The index among a matrix's floats of Mat4::m[element], or -1 for the last row of a 3x4.
constexpr int matrix_index(Form form, int element) {
  const int row = element % 4;
  const int column = element / 4;
  if (form == Form::together) return element;
  if (form != Form::rows && row == 3) return -1;
  return form == Form::columns_3x4 ? column * 3 + row : row * 4 + column;
}

template <class Item, class T>
Item copy_item(const T& source) {
  using Scalar = ScalarOf<Item>;
  constexpr auto offsets = Layout<T>::offsets;
  const auto* bytes = reinterpret_cast<const std::byte*>(&source);
  Scalar scalars[components_of<Item>];
  for (std::size_t c = 0; c < components_of<Item>; ++c) {
    if constexpr (components_of<Item> <= 4) {
      std::memcpy(&scalars[c], bytes + offsets[c], sizeof(Scalar));
    } else if (const int index = matrix_index(form_of<T>(), static_cast<int>(c)); index >= 0) {
      std::memcpy(&scalars[c], bytes + offsets[0] + static_cast<std::size_t>(index) * sizeof(Scalar), sizeof(Scalar));
    } else {
      scalars[c] = c == 15 ? 1.0F : 0.0F;
    }
  }
  Item item;
  std::memcpy(&item, scalars, sizeof item);
  return item;
}

/// The element type, const included, of a contiguous range.
template <class Range>
using ElementOf = typename decltype(std::span(std::declval<Range&>()))::element_type;

/// A contiguous range whose elements outlive the expression: an lvalue, or a span.
template <class Range>
concept Lasting = requires { typename ElementOf<Range>; } &&
                  (std::is_lvalue_reference_v<Range> || std::ranges::enable_borrowed_range<std::remove_cvref_t<Range>>);

template <class Range>
View view_of_range(Range& range) {
  const std::span items(range);
  return view_of<std::remove_const_t<ElementOf<Range>>>(items.data(), items.size(), sizeof(ElementOf<Range>));
}

/// An Eigen expression, such as projection * view.
template <class T, class Item>
concept EvaluatesTo = !Holds<T, Item> && Holds<decltype(std::declval<const T&>().eval()), Item>;

}  // namespace vantage::detail
