// Answers the judge's requests with a C++ solution. game/judge/running/runners.py describes them.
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
#include <sys/prctl.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

long long islands_entry(const char* board);

namespace {
const size_t STACK_BYTES = 64 << 20, LONGEST_REQUEST = 64 << 20;
const int MOST_FRAMES = 48, REPORTED = 99;
int replies;
char* request;
char said[300];
const char* stack_start;

void reply(const char* kind, const char* text) {
  char line[2000];
  int size = snprintf(line, sizeof line, "\nislands\t%s\t0\t%s\n", kind, text);
  if (write(replies, line, size) < 0) _exit(1);
}

struct Calls {
  char text[20 * MOST_FRAMES];
  int size, count;
};

// How far the system has moved the program from the addresses that its file has.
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

// Returns whether there is room for another.
bool note_call(size_t return_address) {
  unsigned long long address = return_address - 1 - displacement();
  calls.size += snprintf(calls.text + calls.size, 20, " 0x%llx", address);
  return ++calls.count < MOST_FRAMES;
}

_Unwind_Reason_Code note_frame(_Unwind_Context* frame, void*) {
  return note_call(_Unwind_GetIP(frame)) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void report(const char* what) {
  char text[sizeof said + sizeof calls.text];
  snprintf(text, sizeof text, "%s\t%s", said[0] ? said : what, calls.text);
  reply("crash", text);
  _exit(REPORTED);
}

void crash(const char* what) {
  _Unwind_Backtrace(note_frame, 0);
  report(what);
}

void on_signal(int number) {
  crash(number == SIGFPE ? "A division by zero"
        : number == SIGABRT ? "An abort"
        : number == SIGSEGV ? "A segmentation fault" : "A function that ends with no return");
}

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

LONG WINAPI on_exception(EXCEPTION_POINTERS* exception) {
  if (exception->ExceptionRecord->ExceptionCode == EXCEPTION_STACK_OVERFLOW) {
    end_of_stack = (const size_t*)exception->ContextRecord;
    SetEvent(overflowed);
    Sleep(INFINITE);
  }
  return EXCEPTION_CONTINUE_SEARCH;
}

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

void watch_for_overflow() {
  overflowed = CreateEventA(0, FALSE, FALSE, 0);
  CreateThread(0, 0, report_overflow, 0, 0, 0);
  AddVectoredExceptionHandler(1, on_exception);
}
#else
void on_fault(int, siginfo_t* fault, void*) {
  size_t depth = stack_start - (const char*)fault->si_addr;
  if (depth > STACK_BYTES - (1 << 20) && depth < STACK_BYTES + (1 << 20)) crash("A stack overflow");
  on_signal(SIGSEGV);
}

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

void end_with_parent() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}
}  // namespace

int main() {
  // The solution gets standard streams that lead nowhere near ours.
  FILE* requests = fdopen(dup(0), "r");
  replies = dup(1);
  dup2(open(NOWHERE, O_RDONLY), 0);
  dup2(2, 1);
  end_with_parent();
  request = (char*)malloc(LONGEST_REQUEST);
  reply("ready", "");
  while (fgets(request, LONGEST_REQUEST, requests)) {
    // Each call has a process of its own, so that none meets what another left in a global.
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
