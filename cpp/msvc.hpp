// The few extensions of GCC and Clang that the core uses, for MSVC. The build includes this before each file.
#pragma once

#ifndef _M_X64
#error MSVC builds raphson for x64 only. For ARM, give pip -Ccmake.args=-TClangCL
#endif

#include <intrin.h>

#define RAPHSON_QUOTE(text) #text
#define RAPHSON_EXPAND_AND_QUOTE(macro) RAPHSON_QUOTE(macro)
#define __VERSION__ "MSVC " RAPHSON_EXPAND_AND_QUOTE(_MSC_FULL_VER)

#define __attribute__(hints)

#define __SSE2__ 1
#define __builtin_prefetch(address, ...) _mm_prefetch(reinterpret_cast<const char*>(address), _MM_HINT_T1)
