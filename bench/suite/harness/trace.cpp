#include "suite/harness/trace.hpp"

#include <regex>
#include <set>

#if defined(__x86_64__) && defined(__linux__)
#include <ucontext.h>
#include <x86intrin.h>

#include <csignal>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's names
extern "C" const char __executable_start, etext;
#endif

namespace vantage::bench {

#if defined(__x86_64__) && defined(__linux__)
Trace trace_of(const std::function<void()>& call) {
  static const auto start = reinterpret_cast<std::uintptr_t>(&__executable_start);
  static std::vector<std::uint32_t> counts;
  counts.assign(reinterpret_cast<std::uintptr_t>(&etext) - start, 0);
  struct sigaction counting{}, before{};
  counting.sa_flags = SA_SIGINFO;
  counting.sa_sigaction = [](int, siginfo_t*, void* context) {
    const auto next = static_cast<std::uintptr_t>(static_cast<ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]);
    if (next - start < counts.size()) ++counts[next - start];
  };
  sigaction(SIGTRAP, &counting, &before);
  constexpr std::uint64_t trap_flag = 0x100;
  __writeeflags(__readeflags() | trap_flag);
  call();
  __writeeflags(__readeflags() & ~trap_flag);
  sigaction(SIGTRAP, &before, nullptr);

  Trace trace;
  for (std::size_t address = 0; address < counts.size(); ++address) {
    if (counts[address] != 0) trace[address] = counts[address];
  }
  return trace;
}
#else
Trace trace_of(const std::function<void()>&) { throw std::runtime_error("tracing needs x86-64 Linux"); }
#endif

void write_traces(const Suite& suite, const std::string& filter, std::ostream& out) {
  const std::regex wanted(filter.empty() ? "." : filter, std::regex::extended);
  std::set<std::string> done;
  for (const Case& of : suite.cases) {
    for (const Contender& who : of.contenders) {
      if (!of.sample || who.role != Role::vantage || who.isa == Backend::scalar) continue;
      const std::string name = of.call + "/" + of.layout + "/" + who.name;
      if (!std::regex_search(of.name() + "/" + who.name, wanted) || !done.insert(name).second) continue;
      // Enough to dwarf the set-up, and to take the path of a large call.
      const std::size_t size = who.isa == Backend::avx512 ? 1024 : 576;
      require(use_backend(backends().back()));
      const std::unique_ptr<Workload> data = of.sample(size);
      require(use_backend(who.isa));
      data->reset();
      out << R"({"name": ")" << name << R"(", "items": )" << size * (of.items / of.size) << R"(, "trace": [)";
      const char* separator = "";
      for (const auto& [address, count] : trace_of([&] { who.run(*data, 0); })) {
        out << separator << '[' << address << ',' << count << ']';
        separator = ",";
      }
      out << "]}\n";
    }
  }
}

}  // namespace vantage::bench
