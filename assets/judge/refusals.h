// Part of host.cpp, on Linux. C++ raises nothing when a file or the network is refused, so these
// functions stand in for the C library's, call them, and tell the judge of the first refusal.
// They are weak, so that a solution may have a function or a variable of the same name.
#include <dlfcn.h>
#include <errno.h>

namespace {
// Tells the judge that an action on a path was refused, unless one has been reported already.
void report_refusal(const char* action, const char* path) {
  static bool is_reported;
  if (is_reported) return;
  is_reported = true;
  int error = errno;
  _Unwind_Backtrace(note_frame, 0);
  char text[sizeof calls.text + 500];
  snprintf(text, sizeof text, "%s\t%s\t%.400s", action, calls.text, path ? path : "");
  calls = Calls();  // a crash may need it later
  reply("blocked", text);
  errno = error;
}

// Calls the C library's function of this name, and reports it if that is refused.
template <class Result, class... Arguments>
Result watched(const char* name, const char* action, const char* path, Arguments... arguments) {
  auto real = (Result(*)(Arguments...))dlsym(RTLD_NEXT, name);
  int earlier_error = errno;
  errno = 0;
  Result result = real(arguments...);
  if (errno == EACCES) report_refusal(action, path);
  if (errno == 0) errno = earlier_error;
  return result;
}

const char* action_of(const char* mode) { return strpbrk(mode, "wa+") ? "write" : "read"; }
const char* action_of(int flags) { return flags & (O_ACCMODE | O_TRUNC) ? "write" : "read"; }
}  // namespace

// Defines a stand-in for the function `name`. What follows `path` is the arguments to pass on.
#define WATCH(Result, name, parameters, action, path, ...)                   \
  Result watched_##name parameters __asm__(#name) __attribute__((weak));     \
  Result watched_##name parameters { return watched<Result>(#name, action, path, __VA_ARGS__); }

typedef const char* Text;
WATCH(FILE*, fopen, (Text path, Text mode), action_of(mode), path, path, mode)
WATCH(FILE*, fopen64, (Text path, Text mode), action_of(mode), path, path, mode)
WATCH(FILE*, freopen, (Text path, Text mode, FILE* old), action_of(mode), path, path, mode, old)
WATCH(int, open, (Text path, int flags, int mode), action_of(flags), path, path, flags, mode)
WATCH(void*, opendir, (Text path), "read", path, path)
WATCH(int, truncate, (Text path, off_t size), "write", path, path, size)
WATCH(int, remove, (Text path), "delete", path, path)
WATCH(int, unlink, (Text path), "delete", path, path)
WATCH(int, socket, (int family, int kind, int protocol), "network", "", family, kind, protocol)
