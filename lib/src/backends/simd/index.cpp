#include "backends/tables/index.hpp"

#include "kernels/tree_build.hpp"
#include "kernels/tree_refit.hpp"

namespace vantage::VANTAGE_ISA {

extern constinit const IndexKernels index_kernels{
    .sift = sift,
    .find_leaves = find_leaves,
    .test_leaves = test_leaves,
    .list_objects = list_objects,
    .fit_leaf = fit_leaf,
    .scatter_objects = scatter_objects,
    .transpose_leaf = transpose_leaf,
    .range_of = range_of,
    .count_below = count_below,
    .partition = partition,
};

}  // namespace vantage::VANTAGE_ISA
