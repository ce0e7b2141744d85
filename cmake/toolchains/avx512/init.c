// The first process of the emulated machine: runs one program, relays its output and exit status, and powers off.
// Output leaves through the parallel ports, which Bochs, unlike the serial ones, does not slow to a baud rate.
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/io.h>
#include <sys/mount.h>
#include <sys/wait.h>
#include <unistd.h>

enum { stdout_port = 0x378, stderr_port = 0x278, emulator_log_port = 0xe9, power_port = 0x8900 };
enum { printer_control_offset = 2, printer_selected = 0x0c, printer_strobe = 0x01 };
enum { cannot_execute = 126, killed_by_signal = 128 };

// Reads NUL-terminated strings into a null-terminated array.
static char** read_strings(const char* path) {
  FILE* file = fopen(path, "re");
  if (!file) err(EXIT_FAILURE, "%s", path);
  char** strings = NULL;
  for (size_t count = 0;; ++count) {
    strings = reallocarray(strings, count + 1, sizeof *strings);
    if (!strings) err(EXIT_FAILURE, "%s", path);
    strings[count] = NULL;
    size_t capacity = 0;
    if (getdelim(&strings[count], &capacity, '\0', file) < 0) {
      strings[count] = NULL;
      return strings;
    }
  }
}

static _Noreturn void become_program(int output, int errors) {
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  const char* directory = read_strings("/.run/directory")[0];
  if (chdir(directory) != 0) err(cannot_execute, "%s", directory);
  char** arguments = read_strings("/.run/arguments");
  execve(arguments[0], arguments, read_strings("/.run/environment"));
  err(cannot_execute, "%s", arguments[0]);
}

static void print_byte(unsigned short port, unsigned char byte) {
  const unsigned short control = (unsigned short)(port + printer_control_offset);
  outb(byte, port);
  outb(printer_selected | printer_strobe, control);
  outb(printer_selected, control);
}

// Returns when both pipes are closed.
static void relay(int output, int errors) {
  struct pollfd pipes[] = {{.fd = output, .events = POLLIN}, {.fd = errors, .events = POLLIN}};
  const unsigned short ports[] = {stdout_port, stderr_port};
  while (pipes[0].fd >= 0 || pipes[1].fd >= 0) {
    if (poll(pipes, 2, -1) < 0) err(EXIT_FAILURE, "poll");
    for (int stream = 0; stream < 2; ++stream) {
      if (!pipes[stream].revents) continue;
      unsigned char bytes[4096];
      const ssize_t count = read(pipes[stream].fd, bytes, sizeof bytes);
      if (count <= 0) pipes[stream].fd = -1;
      for (ssize_t i = 0; i < count; ++i) print_byte(ports[stream], bytes[i]);
    }
  }
}

static void send_text(unsigned short port, const char* text) {
  for (; *text; ++text) outb((unsigned char)*text, port);
}

int main(void) {
  if (mount("proc", "/proc", "proc", 0, NULL) != 0) err(EXIT_FAILURE, "/proc");
  if (mount("dev", "/dev", "devtmpfs", 0, NULL) != 0) err(EXIT_FAILURE, "/dev");

  int output[2], errors[2];
  if (pipe2(output, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0) err(EXIT_FAILURE, "pipe");
  const pid_t program = fork();
  if (program < 0) err(EXIT_FAILURE, "fork");
  if (program == 0) become_program(output[1], errors[1]);
  close(output[1]);
  close(errors[1]);

  if (iopl(3) != 0) err(EXIT_FAILURE, "iopl");
  relay(output[0], errors[0]);

  int status = 0;
  if (waitpid(program, &status, 0) < 0) err(EXIT_FAILURE, "waitpid");
  char report[32];
  snprintf(report, sizeof report, "\nexit status %d\n",
           WIFEXITED(status) ? WEXITSTATUS(status) : killed_by_signal + WTERMSIG(status));
  send_text(emulator_log_port, report);
  send_text(power_port, "Shutdown");
}
