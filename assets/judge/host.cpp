// The host for C++: a program that holds a solution, and runs it on each board that it is sent.
// game/judge/running/runners.py describes the requests and the replies.
// It is compiled apart from the solution, whose macros and names could clash with anything here.
#include <cxxabi.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <unwind.h>

#include <exception>
#include <typeinfo>
#ifdef _WIN32
#include <windows.h>
const char* NOWHERE = "NUL";
#else
#include <pthread.h>
#include <sys/wait.h>
const char* NOWHERE = "/dev/null";
#endif
#ifdef __linux__
#include <poll.h>
#include <sys/prctl.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

// Calls the solution on a board such as "110/011". game/judge/running/cpp.py writes this function.
long long islands_entry(const char* board);

namespace {
const size_t STACK_BYTES = 64 << 20, LONGEST_REQUEST = 64 << 20;
// REPORTED is the exit status of a process that has sent its reply.
const int MOST_FRAMES = 48, REPORTED = 99;
int replies = 1;  // the file descriptor that leads to the judge
char* request;
char said[300];  // words for an uncaught exception, which replace those for the abort after it
const char* stack_start;

// Sends the judge one reply.
void reply(const char* kind, const char* text) {
  char line[2000];
  int size = snprintf(line, sizeof line, "\nislands\t%s\t0\t%s\n", kind, text);
  if (write(replies, line, size) < 0) _exit(1);
}

// The addresses of the calls that were under way at a crash, innermost first, as text.
struct Calls {
  char text[20 * MOST_FRAMES];
  int size, count;
};

// Returns how far the system has moved the program from the addresses that its file has.
unsigned long long displacement() {
#if defined(_WIN32)
  return (size_t)GetModuleHandleA(0) - 0x400000ULL;  // the judge links it for this address
#elif defined(__APPLE__)
  return _dyld_get_image_vmaddr_slide(0);
#else
  return 0;
#endif
}

// The judge turns these addresses into the solution's line.
Calls calls;

// Adds one call's address to `calls`, and returns whether there is room for another.
bool note_call(size_t return_address) {
  unsigned long long address = return_address - 1 - displacement();
  calls.size += snprintf(calls.text + calls.size, 20, " 0x%llx", address);
  return ++calls.count < MOST_FRAMES;
}

// Notes one frame's address while the stack is walked, and stops the walk once `calls` is full.
_Unwind_Reason_Code note_frame(_Unwind_Context* frame, void*) {
  return note_call(_Unwind_GetIP(frame)) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

// Tells the judge of a crash, with the calls that have been noted, and ends this process.
void report(const char* what) {
  char text[sizeof said + sizeof calls.text];
  snprintf(text, sizeof text, "%s\t%s", said[0] ? said : what, calls.text);
  reply("crash", text);
  _exit(REPORTED);
}

// Notes the calls that are under way, and reports a crash.
void crash(const char* what) {
  _Unwind_Backtrace(note_frame, 0);
  report(what);
}

// Reports a fatal signal. An illegal instruction or a trap is taken for a missing return, since
// that is what the compiler puts at the end of such a function.
void on_signal(int number) {
  crash(number == SIGFPE ? "A division by zero"
        : number == SIGABRT ? "An abort"
        : number == SIGSEGV ? "A segmentation fault" : "A function that ends with no return");
}

// Notes the type of an uncaught exception, and aborts so that the crash is reported.
void on_uncaught() {
  const std::type_info* type = abi::__cxa_current_exception_type();
  const char* name = type ? abi::__cxa_demangle(type->name(), 0, 0, 0) : "exception";
  snprintf(said, sizeof said, "An uncaught %s", name ? name : "exception");
  abort();
}

void on_exit_call() { crash("A call of exit()"); }

#ifdef _WIN32
const size_t LARGEST_CODE = 1 << 20;  // bytes; the solution's is linked first

// Windows raises no signal for a stack overflow, and leaves too little stack to report it from.
// So another thread does that.
HANDLE overflowed;
const size_t* end_of_stack;

// On a stack overflow, wakes the reporting thread and waits. Other exceptions are passed on.
LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
  if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW) {
    end_of_stack = (const size_t*)exception->ContextRecord;
    SetEvent(overflowed);
    Sleep(INFINITE);
  }
  return EXCEPTION_CONTINUE_SEARCH;
}

// Waits for a stack overflow in the solution's thread, and reports it.
DWORD WINAPI report_overflow(void*) {
  WaitForSingleObject(overflowed, INFINITE);
  // A word on the stack that points into this program is most likely a return address.
  size_t program = (size_t)GetModuleHandleA(0);
  for (const size_t* word = end_of_stack; word < (const size_t*)stack_start; word++) {
    if (*word - program < LARGEST_CODE && !note_call(*word)) break;
  }
  report("A stack overflow");
  return 0;
}

// Arranges for a stack overflow to be reported as one.
void watch_for_overflow() {
  overflowed = CreateEventA(0, FALSE, FALSE, 0);
  CreateThread(0, 0, report_overflow, 0, 0, 0);
  AddVectoredExceptionHandler(1, on_exception);
}
#else
// Reports a bad address: as a stack overflow if it is near the stack's limit, or else as a
// segmentation fault.
void on_fault(int, siginfo_t* fault, void*) {
  size_t depth = stack_start - (const char*)fault->si_addr;
  if (depth > STACK_BYTES - (1 << 20) && depth < STACK_BYTES + (1 << 20)) crash("A stack overflow");
  on_signal(SIGSEGV);
}

// Arranges for a stack overflow to be reported as one.
void watch_for_overflow() {
  static char spare[1 << 17];  // for the handler, when the stack itself is full
  stack_t other = {};
  other.ss_sp = spare, other.ss_size = sizeof spare;
  sigaltstack(&other, 0);
  struct sigaction action = {};
  action.sa_sigaction = on_fault, action.sa_flags = SA_ONSTACK | SA_SIGINFO;
  sigaction(SIGSEGV, &action, 0);
  sigaction(SIGBUS, &action, 0);
}
#endif

// Calls the solution on each board of the request, replies about the last, and ends this process.
void* answer(void*) {
  char here;
  stack_start = &here;
  const int fatal[] = {SIGSEGV, SIGFPE, SIGABRT, SIGILL};
  for (int number : fatal) signal(number, on_signal);
#ifndef _WIN32
  signal(SIGTRAP, on_signal);
#endif
  watch_for_overflow();
  std::set_terminate(on_uncaught);
  atexit(on_exit_call);
  long long result = 0;
  for (char* board = request; (board = strchr(board, ' '));) result = islands_entry(++board);
  char text[30];
  snprintf(text, sizeof text, "%lld", result);
#ifdef _WIN32
  reply("last answer", text);
#else
  reply("answer", text);
#endif
  _exit(REPORTED);
}

// On Linux, has this process killed when its parent ends, so that no endless loop is left behind.
void end_with_parent() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

// On Linux, ends this process once the judge's end of a pipe closes. `end_with_parent` will not do
// here: the parent that it means is the thread that started this process, which soon ends.
void end_with_judge(FILE* requests) {
#ifdef __linux__
  static pollfd hang_up = {fileno(requests), 0, 0};
  auto wait_and_end = [](void*) -> void* {
    while (poll(&hang_up, 1, -1) < 1) continue;
    _exit(0);
  };
  pthread_t thread;
  pthread_create(&thread, 0, wait_and_end, 0);
#endif
}
}  // namespace

#ifdef __linux__
#include "refusals.h"
#endif

int main() {
  // Requests and replies use copies of the standard streams. The solution then gets an empty
  // input, and its output goes to standard error, so it cannot disturb them.
  FILE* requests = fdopen(dup(0), "r");
  replies = dup(1);
  dup2(open(NOWHERE, O_RDONLY), 0);
  dup2(2, 1);
  end_with_judge(requests);
  request = (char*)malloc(LONGEST_REQUEST);
  reply("ready", "");
  while (fgets(request, LONGEST_REQUEST, requests)) {
    // Each request has a process of its own, so that none meets what another left in a global.
    // Windows cannot fork, so there the host ends after one answer and the judge starts another.
#ifdef _WIN32
    answer(0);
#else
    pid_t copy = fork();
    if (copy == 0) {
      end_with_parent();
      pthread_attr_t settings;
      pthread_attr_init(&settings);
      pthread_attr_setstacksize(&settings, STACK_BYTES);
      pthread_t thread;
      if (pthread_create(&thread, &settings, answer, 0) == 0) pthread_join(thread, 0);
      _exit(1);
    }
    int status = 0;
    waitpid(copy, &status, 0);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != REPORTED) reply("crash", "A sudden end\t");
#endif
  }
  _exit(0);
}
