// Hashes every call's output over fixed inputs, on each SIMD back end, and compares that with the committed hashes.
//
//     determinism-tests [--list | --update FILE]
//
// --list prints each part's hash, to compare two platforms with diff.
#include <cfenv>
#include <optional>
#include <string_view>

#include "determinism/expected.hpp"
#include "determinism/hashes.hpp"
#include "support/calls.hpp"
#include "vantage/backend.hpp"

namespace vantage::test {
namespace {

void hash_maps(Hashes& hashes) {
  for (const Call& call : map_calls()) {
    Hash& hash = hashes[call.name];
    Random random(1);
    for (std::size_t w = 0; w < world_count; ++w) {
      Arrays arrays = call.make(random, 101);
      // The last items are outside every domain.
      for (std::vector<float>& floats : arrays) {
        constexpr float odd[] = {NAN, HUGE_VALF, -FLT_MAX, FLT_TRUE_MIN, -0.0F, 3e9F, -7e20F};
        for (std::size_t k = 0; k < 4; ++k) {
          const std::size_t from_end = random.below(floats.size() / 8);
          floats[floats.size() - 1 - from_end] = odd[random.below(std::size(odd))];
        }
      }
      hash.add_result(call.run_packed(arrays, world(w)));
      for (const std::vector<float>& floats : arrays) {
        for (const float number : floats) hash.add_float(number);
      }
    }
  }
}

unsigned long long hash_of_everything(bool list) {
  Hashes hashes;
  hash_maps(hashes);
  hash_culls(hashes);
  Hash total;
  for (const auto& [part, hash] : hashes) {
    if (list)
      std::printf("%s %s %016llx\n", name(backend()), part.c_str(), static_cast<unsigned long long>(hash.value));
    total.add(hash.value);
  }
  return total.value;
}

bool write_expected(const char* path, unsigned long long with_fma, unsigned long long without_fma) {
  std::FILE* file = std::fopen(path, "w");
  if (file == nullptr) return std::perror(path), false;
  std::fprintf(
      file,
      "// Written by `cmake --build build/release --target update-hashes`. A change here changes users' results.\n"
      "#pragma once\n\n"
      "inline constexpr unsigned long long hash_with_fma = 0x%016llX;\n"
      "inline constexpr unsigned long long hash_without_fma = 0x%016llX;\n",
      with_fma, without_fma);
  return std::fclose(file) == 0;
}

}  // namespace
}  // namespace vantage::test

int main(int argc, char** argv) {
  using vantage::Backend;
  const std::string_view mode = argc > 1 ? argv[1] : "";
  const bool update = mode == "--update" && argc == 3;
  // A program that is linked with -ffast-math starts with flush-to-zero on.
  std::fesetenv(FE_DFL_ENV);

  std::optional<unsigned long long> with_fma, without_fma;
  if (!update) with_fma = hash_with_fma, without_fma = hash_without_fma;
  bool agree = true;
  // The scalar back end calls the C library's sine and tangent, so it has no hash.
  for (const Backend each : vantage::backends().subspan(1)) {
    if (!vantage::use_backend(each)) return 1;
    const unsigned long long hash = vantage::test::hash_of_everything(mode == "--list");
    auto& expected = each == Backend::sse2 || each == Backend::wasm ? without_fma : with_fma;
    if (!expected) expected = hash;
    std::printf("%s %016llx %s\n", name(each), hash, hash == expected ? "as expected" : "DIFFERS");
    agree = agree && hash == expected;
  }
  if (!agree) std::puts("If a kernel was meant to change, build the target update-hashes and run ./dev matrix.");
  if (!update || !agree) return agree ? 0 : 1;
  if (!with_fma || !without_fma) return std::puts("Updating needs a back end with FMA and one without."), 1;
  return vantage::test::write_expected(argv[2], *with_fma, *without_fma) ? 0 : 1;
}
