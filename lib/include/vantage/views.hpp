// Views: the caller's memory as it lies. Every array argument is an In<T> or an Out<T>.
#pragma once

#include "vantage/detail/view.hpp"
#include "vantage/layout.hpp"

namespace vantage {

/// A converting copy of one item: from any type that holds a T, or from its components in braces.
template <class T>
struct Value {
  T item;

  Value(const T& value) : item(value) {}
  template <Holds<T> U>
  Value(const U& value) : item(detail::copy_item<T>(value)) {}
  template <detail::EvaluatesTo<T> U>
  Value(const U& expression) : Value(expression.eval()) {}
  template <class... Scalars>
    requires(sizeof...(Scalars) == detail::components_of<T> && sizeof...(Scalars) > 1 &&
             (std::is_arithmetic_v<Scalars> && ...))
  Value(Scalars... components) : item{static_cast<detail::ScalarOf<T>>(components)...} {}
};

/// Items that a call writes: a mutable contiguous range, one object, or what field(), soa() or strided() gives.
/// Only the named components are written. A default-constructed Out leaves an optional output unwritten.
template <class T>
class Out {
 public:
  Out() = default;
  explicit Out(const detail::View& view) : view_(view) {}

  template <detail::Lasting Range>
    requires(Holds<detail::ElementOf<Range>, T> && !std::is_const_v<detail::ElementOf<Range>>)
  Out(Range&& range) : view_(detail::view_of_range(range)) {}  // NOLINT(bugprone-forwarding-reference-overload)
  template <Holds<T> U>
    requires(!std::is_const_v<U>)
  Out(U& item) : view_(detail::view_of<U>(&item, 1, sizeof(U))) {}
  template <ReadsAs<T> U>
  Out(const Out<U>& other) : view_(other.view()) {}

  std::size_t size() const { return view_.count; }
  /// Items first to first + count. A call that is given a slice past the end returns bad_argument.
  Out slice(std::size_t first, std::size_t count) const { return Out(detail::slice(view_, first, count)); }
  const detail::View& view() const { return view_; }

 private:
  detail::View view_;
};

/// Items that a call reads: a contiguous range, an Out, what field(), soa() or strided() gives, or one value.
///
/// A value is copied in and serves every item, as does a stride of 0; a range of one item does not. A range is not
/// copied, so a temporary container does not convert.
template <class T>
class In {
 public:
  constexpr In() : view_() {}
  explicit In(const detail::View& view) : view_(view) {}

  template <detail::Lasting Range>
    requires Holds<detail::ElementOf<Range>, T>
  In(Range&& range) : view_(detail::view_of_range(range)) {}  // NOLINT(bugprone-forwarding-reference-overload)
  template <ReadsAs<T> U>
  In(const Out<U>& other) : view_(other.view()) {}
  template <ReadsAs<T> U>
  In(const In<U>& other) : view_(other.view_) {
    std::memcpy(&value_, &other.value_, sizeof value_);
  }

  In(const T& value) : view_{{}, 0, 1, detail::Form::value}, value_(value) {}
  In(const Value<T>& value) : In(value.item) {}
  template <class U>
    requires(Holds<U, T> || detail::EvaluatesTo<U, T>)
  In(const U& value) : In(Value<T>(value).item) {}
  template <class... Scalars>
    requires(sizeof...(Scalars) > 1 && std::is_constructible_v<Value<T>, Scalars...>)
  In(Scalars... components) : In(Value<T>(components...).item) {}

  /// 1 for a value.
  std::size_t size() const { return view_.count; }
  /// Items first to first + count; a value repeats in every slice. A call that is given a slice past the end returns
  /// bad_argument.
  In slice(std::size_t first, std::size_t count) const {
    In part = *this;
    part.view_ = detail::slice(view_, first, count);
    return part;
  }

  /// With Form::value, the item is value().
  const detail::View& view() const { return view_; }
  const T& value() const { return value_; }

 private:
  template <class>
  friend class In;

  detail::View view_;
  T value_{};
};

namespace detail {

template <class Item, class... Elements>
using ViewFor = std::conditional_t<(std::is_const_v<Elements> || ...), In<Item>, Out<Item>>;

/// Of four components, the first three (`first` = 0) or the last (3).
VANTAGE_VIEW_INLINE View components(const View& view, std::size_t first) {
  if (view.form != Form::split)
    return {{offset_by(view.at[0], first * sizeof(float))}, view.stride, view.count, view.form};
  if (first == 3) return {{view.at[3]}, view.stride, view.count, Form::together};
  return {{view.at[0], view.at[1], view.at[2]}, view.stride, view.count, Form::split};
}

}  // namespace detail

/// One member of each struct in a contiguous range: an Out, or an In if the range or the member is const.
template <detail::Lasting Range, class Member, class Struct>
  requires std::derived_from<detail::ElementOf<Range>, Struct>
detail::ViewFor<ItemOf<Member>, detail::ElementOf<Range>, Member> field(Range&& range, Member Struct::* member) {
  const std::span items(range);
  const void* first = items.empty() || items.data() == nullptr ? nullptr : &(items.data()->*member);
  return detail::ViewFor<ItemOf<Member>, detail::ElementOf<Range>, Member>(
      detail::view_of<std::remove_const_t<Member>>(first, items.size(), sizeof(detail::ElementOf<Range>)));
}

/// An array for each component: three of float give Vec3, three of double DVec3, and four of float Quat (or Vec4).
/// soa<Lens>(...) names the item. A call that is given arrays of different lengths returns count_mismatch.
template <class Item = void, detail::Lasting First, detail::Lasting... Rest>
  requires((sizeof...(Rest) == 2 || sizeof...(Rest) == 3) && std::is_floating_point_v<detail::ElementOf<First>> &&
           (std::same_as<const detail::ElementOf<First>, const detail::ElementOf<Rest>> && ...))
auto soa(First&& first, Rest&&... rest) {
  using Scalar = std::remove_const_t<detail::ElementOf<First>>;
  using Usual = std::conditional_t<sizeof...(Rest) == 3, Quat, ItemOf<Scalar[3]>>;
  using Chosen = std::conditional_t<std::is_void_v<Item>, Usual, Item>;
  static_assert(std::same_as<detail::ScalarOf<Chosen>, Scalar> && detail::components_of<Chosen> == 1 + sizeof...(Rest),
                "soa needs one array of the right type for each component");
  const std::size_t count = std::span(first).size();
  const bool even = ((std::span(rest).size() == count) && ...);
  return detail::ViewFor<Chosen, detail::ElementOf<First>, detail::ElementOf<Rest>...>(
      detail::View{{detail::offset_by(std::span(first).data(), 0), detail::offset_by(std::span(rest).data(), 0)...},
                   sizeof(Scalar),
                   count,
                   even ? detail::Form::split : detail::Form::ragged});
}

/// `count` items of type T in raw memory, `stride` bytes apart. The address and the stride must be multiples of 4.
template <class T>
In<ItemOf<T>> strided(const void* first, std::size_t count, std::size_t stride) {
  return In<ItemOf<T>>(detail::view_of<T>(first, count, stride));
}
template <class T>
Out<ItemOf<T>> strided(void* first, std::size_t count, std::size_t stride) {
  return Out<ItemOf<T>>(detail::view_of<T>(first, count, stride));
}
template <class T>
Out<ItemOf<T>> strided(std::nullptr_t, std::size_t count, std::size_t stride) {
  return Out<ItemOf<T>>(detail::view_of<T>(nullptr, count, stride));
}

/// The first three of four components, from a range or a view.
template <std::convertible_to<In<Vec4>> Source>
auto xyz(Source&& source) {
  if constexpr (std::convertible_to<Source, Out<Vec4>>) {
    return Out<Vec3>(detail::components(Out<Vec4>(static_cast<Source&&>(source)).view(), 0));
  } else {
    const In<Vec4> four = static_cast<Source&&>(source);
    if (four.view().form != detail::Form::value) return In<Vec3>(detail::components(four.view(), 0));
    return In<Vec3>(four.value().x, four.value().y, four.value().z);
  }
}

}  // namespace vantage
