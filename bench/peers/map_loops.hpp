// Turns a function of one item, void f(const Input&..., Output&...), into a loop for each layout. Its parameters are
// those of the library's call, and the compiler is told that no two arrays overlap.
#pragma once

#include <type_traits>
#include <utility>

#include "peers/peer.hpp"

namespace vantage::peers {

/// Item i of SoA data, for the length of one call. An output is stored when that ends.
template <class T>
struct Gathered {
  static constexpr std::size_t floats = sizeof(T) / 4;
  float* const lanes[4];
  std::remove_const_t<T> item;

  Gathered(std::size_t i, float* x, float* y, float* z, float* w) : lanes{x + i, y + i, z + i, w + i} {
    for (int c = 0; c < int{floats}; ++c) item[c] = *lanes[c];
  }
  ~Gathered() {
    if constexpr (!std::is_const_v<T>) {
      for (int c = 0; c < int{floats}; ++c) *lanes[c] = item[c];
    }
  }
  T& get() { return item; }
};

/// Numbers and matrices are not split.
template <class T>
  requires(sizeof(T) == 4 || sizeof(T) > 16)
struct Gathered<T> {
  T& item;

  Gathered(std::size_t i, float* first, float*, float*, float*) : item(reinterpret_cast<T*>(first)[i]) {}
  T& get() { return item; }
};

template <auto Function, class Indices, class... T>
struct LoopsOf;

template <auto Function, std::size_t... I, class... T>
struct LoopsOf<Function, std::index_sequence<I...>, T...> {
  template <std::size_t Shared = sizeof...(T)>
  static std::size_t packed(const Arguments& a) {
    over_arrays<Shared>(a.count, reinterpret_cast<T*>(a.arrays[I].at[0])...);
    return a.count;
  }
  static std::size_t soa(const Arguments& a) {
    const auto lane = [&](std::size_t array, std::size_t c) {
      return reinterpret_cast<float*>(a.arrays[array].at[a.arrays[array].at[c] != nullptr ? c : 0]);
    };
    over_lanes(a.count, lane(I, 0)..., lane(I, 1)..., lane(I, 2)..., lane(I, 3)...);
    return a.count;
  }
  static std::size_t strided(const Arguments& a) {
    over_structs(a.count, a.arrays[I].stride..., a.arrays[I].at[0]...);
    return a.count;
  }

 private:
  template <class Same, class>
  using Each = Same;

  template <std::size_t Shared>
  [[gnu::noinline, gnu::flatten]] static void over_arrays(std::size_t n, T* __restrict... items) {
    for (std::size_t i = 0; i < n; ++i) Function(items[I == Shared ? 0 : i]...);
  }
  [[gnu::noinline, gnu::flatten]] static void over_lanes(std::size_t n, Each<float, T>* __restrict... x,
                                                         Each<float, T>* __restrict... y,
                                                         Each<float, T>* __restrict... z,
                                                         Each<float, T>* __restrict... w) {
    for (std::size_t i = 0; i < n; ++i) Function(Gathered<T>(i, x, y, z, w).get()...);
  }
  [[gnu::noinline, gnu::flatten]] static void over_structs(std::size_t n, Each<std::size_t, T>... strides,
                                                           Each<std::byte, T>* __restrict... first) {
    for (std::size_t i = 0; i < n; ++i) Function(*reinterpret_cast<T*>(first + i * strides)...);
  }
};

template <auto Function, class... T>
LoopsOf<Function, std::index_sequence_for<T...>, T...> loops_of(void (*)(T&...));

template <auto Function>
using Loops = decltype(loops_of<Function>(Function));

template <auto Function>
void offer_packed(const char* call, const char* family) {
  const Offer offer{{call, "packed", family, Loops<Function>::template packed<>}};
}

/// For packed arrays, but with one value as argument `Shared`.
template <auto Function, std::size_t Shared>
void offer_shared(const char* call, const char* family) {
  const Offer offer{{call, "shared", family, Loops<Function>::template packed<Shared>}};
}

template <auto Function>
void offer_all(const char* call, const char* family) {
  offer_packed<Function>(call, family);
  const Offer offer{{call, "soa", family, Loops<Function>::soa}, {call, "strided", family, Loops<Function>::strided}};
}

}  // namespace vantage::peers
