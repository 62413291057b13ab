// Stands in for GCC's header of this name, where the compiler has none.
#include <islands_usual.h>

#include <any>
#include <atomic>
#include <cctype>
#include <cerrno>
#include <cfloat>
#include <charconv>
#include <chrono>
#include <cinttypes>
#include <complex>
#include <condition_variable>
#include <csignal>
#include <cstdarg>
#include <cstddef>
#include <ctime>
#include <exception>
#include <forward_list>
#include <fstream>
#include <future>
#include <initializer_list>
#include <locale>
#include <mutex>
#include <new>
#include <optional>
#include <random>
#include <ratio>
#include <regex>
#include <stdexcept>
#include <string_view>
#include <thread>
#include <type_traits>
#include <typeindex>
#include <typeinfo>
#include <valarray>
#include <variant>

#if __cplusplus >= 202002L
#include <bit>
#include <compare>
#include <concepts>
#include <numbers>
#include <ranges>
#include <span>
#endif
