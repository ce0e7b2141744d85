#include "c_api/convert.hpp"

using namespace vantage;
using namespace vantage::c_api;

const vantage_backend_id* vantage_backends(size_t* count) {
  const std::span<const Backend> all = backends();
  static_assert(sizeof(Backend) == sizeof(vantage_backend_id));
  if (count != nullptr) *count = all.size();
  return reinterpret_cast<const vantage_backend_id*>(all.data());
}

vantage_backend_id vantage_backend(void) { return static_cast<vantage_backend_id>(backend()); }

vantage_result vantage_use_backend(vantage_backend_id backend) { return call(use_backend, backend); }

const char* vantage_backend_name(vantage_backend_id backend) { return name(static_cast<Backend>(backend)); }
