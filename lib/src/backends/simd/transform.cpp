#include "backends/tables/transform.hpp"

#include "kernels/blend.hpp"
#include "kernels/matrix.hpp"
#include "simd/by_columns.hpp"

namespace vantage::VANTAGE_ISA {

namespace {

void multiply_in_any_layout(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
  if (all_have(Form::together, streams) || all_have(Form::rows, streams))
    return map_matrices<column_products>(streams, first, count);
  Map<multiply_matrices>::kernel<>(streams, settings, first, count);
}

using OneMatrix = Pattern<Access::repeated, Access::packed>;
using OneMatrixForLanes = Pattern<Access::repeated, Access::lanes>;

/// What decides which loop applies some matrices.
struct Layouts {
  bool by_columns, one_matrix, packed_out, packed_vectors;

  VANTAGE_INLINE explicit Layouts(const Stream* streams)
      : by_columns(streams[1].stride != 0 && all_have(Form::together, streams)),
        one_matrix(streams[0].stride == 0),
        packed_out(streams[2].access == Access::packed),
        packed_vectors(packed_out && streams[1].access == Access::packed) {}
};

/// Where a vector holds a whole matrix, packed arrays are best permuted.
template <auto ByColumns, std::size_t K, auto ByLanes>
void apply_in_wide_vectors(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
  using enum Access;
  const auto [by_columns, one_matrix, packed_out, packed_vectors] = Layouts(streams);
  const auto run = [&](driver::Loop loop) { driver::run(loop, streams, 3, settings, first, count); };
  if (by_columns && !one_matrix)
    return run(all_packed(streams) ? map_packed_vectors<ByColumns, K> : map_vectors<ByColumns, K, strided, strided>);
  if constexpr (K == 3) {
    if (by_columns && one_matrix && packed_vectors) return run(map_triples<ByColumns>);
  }
  Map<ByLanes>::template kernel<OneMatrix, OneMatrixForLanes, AllLanes>(streams, settings, first, count);
}

template <auto ByColumns, std::size_t K, auto ByLanes>
void apply_in_narrow_vectors(const Stream* streams, const Settings& settings, std::size_t first, std::size_t count) {
  using enum Access;
  const auto [by_columns, one_matrix, packed_out, packed_vectors] = Layouts(streams);
  const auto run = [&](driver::Loop loop) { driver::run(loop, streams, 3, settings, first, count); };
  if (by_columns && !one_matrix)
    return run(packed_out ? map_vectors<ByColumns, K, strided, packed> : map_vectors<ByColumns, K, strided, strided>);
  if (by_columns && packed_out && (K == 4 || !packed_vectors)) return run(map_vectors<ByColumns, K, repeated, packed>);
  if constexpr (K == 3) {
    if (by_columns && !packed_out) return run(map_vectors<ByColumns, K, repeated, strided>);
    Map<ByLanes>::template kernel<OneMatrix, OneMatrixForLanes>(streams, settings, first, count);
  } else {
    Map<ByLanes>::template kernel<OneMatrixForLanes>(streams, settings, first, count);
  }
}

/// From two formulas that give the same bits: one for a matrix at a time, and one for the driver.
template <auto ByColumns, std::size_t K, auto ByLanes>
consteval MapKernel apply_matrices() {
  if constexpr (sizeof(Float) == sizeof(Mat4)) {
    return apply_in_wide_vectors<ByColumns, K, ByLanes>;
  } else {
    return apply_in_narrow_vectors<ByColumns, K, ByLanes>;
  }
}

}  // namespace

extern constinit const TransformKernels transform_kernels{
    .quat_from_axis_angle = Map<with_unit_axis, quat_from_axis_angle>::kernel<>,
    .quat_from_euler = Map<half_turns_of, quat_from_half_turns>::kernel<>,
    .quat_from_matrix = Map<pose_in_matrix, quat_from_view_pose>::kernel<AllPacked>,
    .matrix_from_quat = Map<rotation_of, matrix_from_quat>::kernel<AllPacked, AllLanes>,
    .quat_from_basis = Map<tidy, quat_from_pose>::kernel<AllPacked, AllLanes>,
    .basis_from_quat = Map<rotation_of, basis_from_quat>::kernel<AllPacked, AllLanes>,
    .quat_between = Map<turn_between, write_unit<Quats>>::kernel<AllPacked, AllLanes>,
    .multiply_quats = Map<multiply_quats>::kernel<PackedFours, AllLanes>,
    .conjugate = Map<conjugate_fours>::on_fours<Map<conjugate>::kernel<AllLanes>>,
    .normalize = Normalize<Fours>::on_fours<Normalize<Quats>::kernel<AllLanes>>,
    .rotate = Map<rotate>::kernel<Pattern<Access::repeated, Access::packed>, AllPacked, AllLanes>,
    .slerp = Slerp<Fours>::on_fours<Slerp<Quats>::kernel<>>,
    .nlerp = Nlerp<Fours>::on_fours<Nlerp<Quats>::kernel<AllLanes>>,
    .matrix_from_trs = Map<rotation_of, matrix_from_trs>::kernel<AllPacked, AllLanes>,
    .multiply_matrices = multiply_in_any_layout,
    .transform_points = apply_matrices<columns_times_point, 3, transform_points>(),
    .transform_directions = apply_matrices<columns_times_direction, 3, transform_directions>(),
    .project_points = apply_matrices<columns_times_point, 4, project_points>(),
};

}  // namespace vantage::VANTAGE_ISA
