// Stands in for GCC's header of this name, where the compiler has none.
#include <islands_usual.h>
