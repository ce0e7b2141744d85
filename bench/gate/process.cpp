#include "process.hpp"

#include <unistd.h>
#include <uv.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <format>
#include <string_view>
#include <system_error>

namespace vantage::gate {
namespace {

constexpr std::size_t max_error_bytes = 400;
constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};

template <class Handle>
void close_once(Handle& handle) {
  auto* base = reinterpret_cast<uv_handle_t*>(&handle);
  if (!uv_is_closing(base)) uv_close(base, nullptr);
}

uv_stream_t* as_stream(uv_pipe_t& pipe) { return reinterpret_cast<uv_stream_t*>(&pipe); }

// One running process. The loop ends when the process, its pipes and its timer have all been closed.
struct Child {
  uv_process_t process{};
  uv_pipe_t output{};
  uv_pipe_t errors{};
  uv_timer_t timer{};
  std::array<char, 16384> buffer{};
  std::chrono::duration<double> timeout{};
  bool running = false;
  ProcessResult result;

  void kill_group() const { uv_kill(-process.pid, SIGKILL); }

  void stop_waiting_for_output() {
    close_once(output);
    close_once(errors);
    close_once(timer);
  }
};

template <class Handle>
Child& child_of(Handle* handle) {
  return *static_cast<Child*>(handle->loop->data);
}

void on_process_exit(uv_process_t* process, std::int64_t status, int signal) {
  Child& child = child_of(process);
  child.running = false;
  if (child.result.failure.empty()) {
    if (signal != 0) {
      child.result.failure = "crashed with signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
    } else if (status != 0) {
      child.result.failure = "exited with status " + std::to_string(status);
    }
  }
  // Descendants left behind would hold the pipes open and disturb later timings.
  child.kill_group();
  close_once(child.process);
}

void on_timeout(uv_timer_t* timer) {
  Child& child = child_of(timer);
  if (child.running) {
    child.result.failure = std::format("hung: killed after {:g} s (see --timeout)", child.timeout.count());
    child.kill_group();
  }
  child.stop_waiting_for_output();
}

void lend_buffer(uv_handle_t* pipe, std::size_t /*suggested*/, uv_buf_t* buffer) {
  auto& storage = child_of(pipe).buffer;
  *buffer = uv_buf_init(storage.data(), static_cast<unsigned>(storage.size()));
}

void on_read(uv_stream_t* pipe, ssize_t size, const uv_buf_t* buffer) {
  Child& child = child_of(pipe);
  if (size < 0) return close_once(*pipe);
  const std::string_view bytes(buffer->base, static_cast<std::size_t>(size));
  ProcessResult& result = child.result;
  if (pipe == as_stream(child.output)) {
    result.output += bytes.substr(0, max_output_bytes - result.output.size());
  } else {
    result.errors += bytes;
    if (result.errors.size() > max_error_bytes) result.errors.erase(0, result.errors.size() - max_error_bytes);
  }
}

int spawn(uv_loop_t& loop, Child& child, std::vector<std::string>& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const auto piped = static_cast<uv_stdio_flags>(UV_CREATE_PIPE | UV_WRITABLE_PIPE);
  std::array<uv_stdio_container_t, 3> stdio{
      {{UV_IGNORE, {}}, {piped, {as_stream(child.output)}}, {piped, {as_stream(child.errors)}}}};

  uv_process_options_t options{};
  options.file = arguments.front();
  options.args = arguments.data();
  options.stdio = stdio.data();
  options.stdio_count = static_cast<int>(stdio.size());
  options.exit_cb = on_process_exit;
  options.flags = UV_PROCESS_DETACHED;  // A process group of its own, to be killed as a whole.
  return uv_spawn(&loop, &child.process, &options);
}

}  // namespace

struct ProcessRunner::Loop {
  uv_loop_t events{};
  std::array<uv_signal_t, stop_signals.size()> watchers{};
  int caught_signal = 0;
};

ProcessRunner::ProcessRunner() : loop_(std::make_unique<Loop>()) {
  if (const int error = uv_loop_init(&loop_->events)) throw std::runtime_error(uv_strerror(error));
  const auto on_signal = [](uv_signal_t* watcher, int signal) {
    *static_cast<int*>(watcher->data) = signal;
    if (const Child& child = child_of(watcher); child.running) child.kill_group();
  };
  for (std::size_t i = 0; i < stop_signals.size(); ++i) {
    uv_signal_t& watcher = loop_->watchers[i];
    uv_signal_init(&loop_->events, &watcher);
    watcher.data = &loop_->caught_signal;
    uv_signal_start(&watcher, on_signal, stop_signals[i]);
    uv_unref(reinterpret_cast<uv_handle_t*>(&watcher));
  }
}

ProcessRunner::~ProcessRunner() {
  for (uv_signal_t& watcher : loop_->watchers) close_once(watcher);
  uv_run(&loop_->events, UV_RUN_DEFAULT);
  uv_loop_close(&loop_->events);
}

ProcessResult ProcessRunner::run(std::vector<std::string> command, std::chrono::duration<double> timeout) {
  uv_loop_t& events = loop_->events;
  Child child;
  child.timeout = timeout;
  events.data = &child;
  uv_pipe_init(&events, &child.output, 0);
  uv_pipe_init(&events, &child.errors, 0);
  uv_timer_init(&events, &child.timer);
  uv_unref(reinterpret_cast<uv_handle_t*>(&child.timer));  // The wait is for the process and its pipes alone.

  if (const int error = spawn(events, child, command)) {
    child.result.failure = std::string("could not be started: ") + uv_strerror(error);
    close_once(child.process);
  } else {
    child.running = true;
    uv_read_start(as_stream(child.output), lend_buffer, on_read);
    uv_read_start(as_stream(child.errors), lend_buffer, on_read);
    uv_update_time(&events);
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(timeout).count();
    uv_timer_start(&child.timer, on_timeout, static_cast<std::uint64_t>(milliseconds), 0);
    uv_run(&events, UV_RUN_DEFAULT);
  }
  child.stop_waiting_for_output();
  uv_run(&events, UV_RUN_DEFAULT);  // Completes the closes, which must happen before `child` goes.
  events.data = nullptr;

  if (loop_->caught_signal != 0) throw Interrupted{loop_->caught_signal};
  return std::move(child.result);
}

ScratchDirectory::ScratchDirectory() {
  std::string name = std::filesystem::temp_directory_path() / "vantage-gate-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category(), "cannot create " + name);
  path_ = std::filesystem::absolute(name);
}

ScratchDirectory::~ScratchDirectory() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace vantage::gate
