#include <algorithm>
#include <cstring>
#include <limits>

#include "scenes/gltf/model.hpp"

namespace vantage::scenes::gltf {
namespace {

struct ComponentType {
  int code;
  std::size_t bytes;
  double one;  ///< The stored value that stands for 1 when normalised.
  double (*read)(const unsigned char*);
};

template <class T>
constexpr ComponentType component_type(int code) {
  const auto read = [](const unsigned char* at) {
    T stored;
    std::memcpy(&stored, at, sizeof stored);
    return static_cast<double>(stored);
  };
  return {code, sizeof(T), std::is_integral_v<T> ? static_cast<double>(std::numeric_limits<T>::max()) : 1, read};
}

const ComponentType& type_of(int code) {
  static constexpr ComponentType types[] = {component_type<float>(TINYGLTF_COMPONENT_TYPE_FLOAT),
                                            component_type<std::int8_t>(TINYGLTF_COMPONENT_TYPE_BYTE),
                                            component_type<std::uint8_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE),
                                            component_type<std::int16_t>(TINYGLTF_COMPONENT_TYPE_SHORT),
                                            component_type<std::uint16_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT),
                                            component_type<std::uint32_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)};
  for (const ComponentType& type : types) {
    if (type.code == code) return type;
  }
  refuse("component type ", code, " is not one of glTF's");
}

struct Run {
  int view;
  std::size_t offset, count, element_bytes;
};

Elements locate(const Model& model, const Run& run, int accessor) {
  const tinygltf::BufferView& view = item_at(model.bufferViews, run.view, "buffer view");
  const std::vector<unsigned char>& buffer = item_at(model.buffers, view.buffer, "buffer").data;
  if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset) {
    refuse("buffer view ", run.view, " runs past the end of its buffer");
  }
  const std::size_t stride = view.byteStride != 0 ? view.byteStride : run.element_bytes;
  if (stride < run.element_bytes) refuse("accessor ", accessor, " has elements longer than their stride");
  const std::size_t room = view.byteLength - std::min(run.offset, view.byteLength);
  if (room < run.element_bytes || run.count - 1 > (room - run.element_bytes) / stride) {
    refuse("accessor ", accessor, " runs past the end of buffer view ", run.view);
  }
  return {buffer.data() + view.byteOffset + run.offset, stride};
}

}  // namespace

Vectors::Vectors(const Model& model, int accessor, std::size_t components)
    : accessor_(item_at(model.accessors, accessor, "accessor")), number_(accessor), components_(components) {
  if (accessor_.type != (components == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_VEC4)) {
    refuse("accessor ", accessor, " must be a VEC", components);
  }
  if (size() == 0) refuse("accessor ", accessor, " has no elements");
  const std::size_t element_bytes = components * type_of(accessor_.componentType).bytes;
  if (accessor_.bufferView >= 0) {
    dense_ = locate(model, {accessor_.bufferView, accessor_.byteOffset, size(), element_bytes}, accessor);
  }
  if (!accessor_.sparse.isSparse || accessor_.sparse.count == 0) return;

  const auto& indices = accessor_.sparse.indices;
  const auto& values = accessor_.sparse.values;
  sparse_count_ = static_cast<std::size_t>(accessor_.sparse.count);
  const std::size_t index_bytes = type_of(indices.componentType).bytes;
  sparse_indices_ = locate(
      model, {indices.bufferView, static_cast<std::size_t>(indices.byteOffset), sparse_count_, index_bytes}, accessor);
  sparse_values_ = locate(
      model, {values.bufferView, static_cast<std::size_t>(values.byteOffset), sparse_count_, element_bytes}, accessor);
}

double Vectors::dequantised(double stored) const {
  const double one = type_of(accessor_.componentType).one;
  return accessor_.normalized && one != 1 ? std::max(stored / one, -1.0) : stored;
}

glm::dvec4 Vectors::vector_at(const unsigned char* element) const {
  const ComponentType& type = type_of(accessor_.componentType);
  glm::dvec4 vector(0);
  for (std::size_t c = 0; c < components_; ++c) {
    const double value = dequantised(type.read(element + c * type.bytes));
    if (!std::isfinite(value)) refuse("accessor ", number_, " holds a NaN or an infinity");
    vector[static_cast<int>(c)] = value;
  }
  return vector;
}

void Vectors::for_each(const std::function<void(std::size_t, glm::dvec4)>& visit) const {
  std::size_t replaced = 0;
  const auto next_replaced = [&] {
    return type_of(accessor_.sparse.indices.componentType).read(sparse_indices_[replaced]);
  };
  for (std::size_t i = 0; i < size(); ++i) {
    if (replaced < sparse_count_ && next_replaced() == static_cast<double>(i)) {
      visit(i, vector_at(sparse_values_[replaced++]));
    } else {
      visit(i, dense_.first != nullptr ? vector_at(dense_[i]) : glm::dvec4(0));
    }
  }
  if (replaced < sparse_count_)
    refuse("accessor ", number_, " has a sparse index that is out of range or out of order");
}

}  // namespace vantage::scenes::gltf
