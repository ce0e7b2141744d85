// A call's arrays in a chosen memory layout.
#pragma once

#include <string>
#include <vector>

#include "suite/case.hpp"
#include "vantage/views.hpp"

namespace vantage::bench {

struct Arrangement {
  enum class Form {
    arrays,   ///< An array for each field.
    soa,      ///< An array for each component of a field that has at most four.
    structs,  ///< One array of structs.
    mixed,    ///< The inputs but the last in structs with 20 bytes of other members, and arrays for the rest.
  };

  std::string name;
  Form form;
  std::size_t stride = 0;  ///< Of structs. 0, or too little, for no more than the fields need.
  /// How many bytes past the start of a cache line each array begins. By default, wherever std::vector puts it.
  int offset = -1;

  static Arrangement strided(std::size_t bytes) { return {"stride" + std::to_string(bytes), Form::structs, bytes}; }
  Arrangement aligned() const { return {name, form, stride, 0}; }
  Arrangement unaligned() const { return {name, form, stride, 4}; }
  /// The name, and the alignment if one was chosen.
  std::string label() const { return name + (offset < 0 ? "" : offset == 0 ? "-aligned" : "-unaligned"); }
};

struct Field {
  std::size_t floats;
  Region::Use use = Region::Use::read;
  bool apart = false;     ///< In a plain array whatever the arrangement.
  bool repeated = false;  ///< One item, with a stride of 0.
};

class Arrays {
 public:
  Arrays(const Arrangement&, const std::vector<Field>&, std::size_t count);

  float& at(std::size_t field, std::size_t item, std::size_t component) const {
    const detail::View& view = views_[field];
    const std::byte* first = view.form == detail::Form::split ? view.at[component] : view.at[0] + 4 * component;
    return *reinterpret_cast<float*>(const_cast<std::byte*>(first) + item * view.stride);
  }
  template <class Item>
  Out<Item> view(std::size_t field) const {
    return Out<Item>(views_[field]);
  }
  const peers::Arguments& for_peers() const { return for_peers_; }
  const std::vector<Region>& traffic() const { return traffic_; }

 private:
  std::byte* allocate(std::size_t bytes, int offset);

  std::vector<std::vector<float>> memory_;
  std::vector<detail::View> views_;
  peers::Arguments for_peers_{};
  std::vector<Region> traffic_;
};

/// All of a vector, or its first `count` items.
template <class T>
Region region_of(std::vector<T>& items, Region::Use use, std::size_t count = SIZE_MAX) {
  return {use, items.data(), (count < items.size() ? count : items.size()) * sizeof(T) / 4, 4, 4};
}

/// Whether the machine has room for a case of this many bytes, twice over.
bool fits_in_memory(std::size_t bytes);

}  // namespace vantage::bench
