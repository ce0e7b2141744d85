// Drives every call with arbitrary floats, counts, strides and alignments, on every back end.
#include "fuzz/input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  vantage::fuzz::Input input(data, size);
  input.one_in(2) ? vantage::fuzz::fuzz_cull(input) : vantage::fuzz::fuzz_map(input);
  return 0;
}
