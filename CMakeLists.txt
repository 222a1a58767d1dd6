cmake_minimum_required(VERSION 3.22...4.0)
project(raphson LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Stated, because pybind11 would otherwise turn it on: it doubles the build time and gains nothing here.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
# Python does not bring MSVC's C++ library, and an older copy that another package has loaded would crash ours.
set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Eigen picks its vector instructions in the preprocessor, and objects built for different ones must not be
# linked together. So the whole extension is built once per level, and raphson/_core picks one at import.
# The compiler is asked for the target, as CMAKE_SYSTEM_PROCESSOR is the host's on macOS and Windows.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
  #error
  #endif
  int main() {}" TARGET_IS_X86_64)
set(all_levels baseline)
# MinGW's GCC does not align the AVX registers that it spills.
if((TARGET_IS_X86_64 OR x86_64 IN_LIST CMAKE_OSX_ARCHITECTURES) AND NOT (MINGW AND CMAKE_COMPILER_IS_GNUCXX))
  list(APPEND all_levels x86-64-v3 x86-64-v4)
endif()
set(RAPHSON_LEVELS "${all_levels}" CACHE STRING "Instruction levels to build; one is enough for development")

# Most of a file's compile time goes to Eigen and pybind11, which the files of one unit share.
option(RAPHSON_UNITY "Build the files in a few large units; turn it off for development" ON)
set(CMAKE_UNITY_BUILD ${RAPHSON_UNITY})
if(RAPHSON_UNITY)
  # GCC would spend a tenth of its time collecting garbage. A unit takes up to 3 GB.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)
  cmake_host_system_information(RESULT megabytes QUERY TOTAL_PHYSICAL_MEMORY)
  math(EXPR jobs "1 + ${megabytes} / 4000")
  set_property(GLOBAL PROPERTY JOB_POOLS units=${jobs})
  set(CMAKE_JOB_POOL_COMPILE units)
endif()

add_library(common INTERFACE)
target_include_directories(common INTERFACE cpp python/raphson/include)
target_include_directories(common SYSTEM INTERFACE cpp/third_party/eigen cpp/third_party/boost_math)
if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
  target_compile_options(common INTERFACE /bigobj /utf-8 /MP /fp:contract /Zc:__cplusplus /Zc:preprocessor
                                          "/FI${PROJECT_SOURCE_DIR}/cpp/msvc.hpp")
  add_compile_options(/wd4068 /wd5030)  # GCC's pragmas and attributes are only hints
elseif(MSVC)  # clang-cl
  target_compile_options(common INTERFACE /bigobj /utf-8 /clang:-fno-math-errno)
else()
  target_compile_options(common INTERFACE -Wall -Wextra -fno-math-errno)
endif()
if(MINGW)
  add_link_options(-static)
  target_compile_options(common INTERFACE "$<$<CXX_COMPILER_ID:GNU>:-Wa,-mbig-obj>")
endif()
target_compile_options(common INTERFACE "$<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-unknown-pragmas>")
# GCC 12 warns about the deliberately undefined registers in its own AVX-512 headers.
target_compile_options(common INTERFACE "$<$<CXX_COMPILER_ID:GNU>:-Wno-uninitialized;-Wno-maybe-uninitialized>")
# Eigen's unrolled AVX-512 matrix kernels take 20 s to compile wherever a product appears.
target_compile_definitions(common INTERFACE EIGEN_USE_AVX512_GEMM_KERNELS=0 EIGEN_USE_AVX512_TRSM_KERNELS=0)
target_link_libraries(common INTERFACE Threads::Threads)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
file(GLOB special_sources CONFIGURE_DEPENDS cpp/special/*.cpp)
foreach(source IN LISTS core_sources)
  file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${source})
  string(REGEX REPLACE "^cpp/([a-z]+).*" "\\1" unit ${path})
  string(REGEX REPLACE linalg optimize unit ${unit})
  string(REGEX REPLACE "batch|tape" regression unit ${unit})
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()
list(FILTER core_sources EXCLUDE REGEX "/cpp/(bindings|special)/[^/]*$")
list(FILTER binding_sources EXCLUDE REGEX "/cpu\\.cpp$")

# These sources are scalar and include no Eigen, so one build serves every level.
add_library(special OBJECT ${special_sources})
target_link_libraries(special PRIVATE common)

foreach(level IN LISTS RAPHSON_LEVELS)
  string(REPLACE "-" "_" module ${level})
  add_library(${module}_core OBJECT ${core_sources})
  target_link_libraries(${module}_core PUBLIC common)
  target_precompile_headers(${module}_core PRIVATE <Eigen/Core> <chrono> <functional> <span>)
  set_target_properties(${module}_core PROPERTIES UNITY_BUILD_MODE GROUP)
  if(NOT level STREQUAL "baseline")
    string(REPLACE x86-64-v3 AVX2 arch ${level})
    string(REPLACE x86-64-v4 AVX512 arch ${arch})
    target_compile_options(${module}_core PUBLIC $<IF:$<CXX_COMPILER_ID:MSVC>,/arch:${arch},-march=${level}>)
  endif()
endforeach()

# The bindings come last, so that the build ends on its shortest units.
foreach(level IN LISTS RAPHSON_LEVELS)
  string(REPLACE "-" "_" module ${level})
  pybind11_add_module(${module} ${binding_sources})
  target_link_libraries(${module} PRIVATE ${module}_core special)
  set_target_properties(${module} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(NOT level STREQUAL "baseline")  # a universal build for macOS leaves out ARM here
    set_target_properties(${module}_core ${module} PROPERTIES OSX_ARCHITECTURES x86_64)
  endif()
  # The bindings hold no hot loop.
  target_compile_options(${module} PRIVATE -O1)
  target_compile_definitions(${module} PRIVATE RAPHSON_MODULE=${module} RAPHSON_VERSION="${SKBUILD_PROJECT_VERSION_FULL}")
  install(TARGETS ${module} DESTINATION raphson/_core)
endforeach()

pybind11_add_module(cpu cpp/bindings/cpu.cpp)
install(TARGETS cpu DESTINATION raphson/_core)
