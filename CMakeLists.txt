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

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

# Eigen picks its vector instructions in the preprocessor, and objects built for different ones must not be
# linked together. So the whole extension is built once per level, and raphson/_core picks one at import.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(all_levels baseline x86-64-v3 x86-64-v4)
else()
  set(all_levels baseline)
endif()
set(RAPHSON_LEVELS "${all_levels}" CACHE STRING "Instruction levels to build; one is enough for development")

# Most of a file's compile time goes to Eigen and pybind11, which the files of one unit share.
option(RAPHSON_UNITY "Build each folder as one unit; turn it off for development" ON)
set(CMAKE_UNITY_BUILD ${RAPHSON_UNITY})

add_library(common INTERFACE)
target_include_directories(common INTERFACE cpp python/raphson/include)
target_include_directories(common SYSTEM INTERFACE cpp/third_party/eigen cpp/third_party/boost_math)
target_compile_options(common INTERFACE -Wall -Wextra -fno-math-errno)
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
  cmake_path(GET path PARENT_PATH folder)
  string(MAKE_C_IDENTIFIER ${folder} unit)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
endforeach()
list(FILTER core_sources EXCLUDE REGEX "/cpp/(bindings|special)/[^/]*$")
list(FILTER binding_sources EXCLUDE REGEX "/cpu\\.cpp$")

# These sources are scalar and include no Eigen, so one build serves every level.
add_library(special STATIC ${special_sources})
target_link_libraries(special PRIVATE common)

foreach(level IN LISTS RAPHSON_LEVELS)
  string(REPLACE "-" "_" module ${level})
  add_library(${module}_core OBJECT ${core_sources})
  target_link_libraries(${module}_core PUBLIC common)
  target_precompile_headers(${module}_core PRIVATE <Eigen/Core> <chrono> <functional> <span>)
  if(NOT level STREQUAL "baseline")
    target_compile_options(${module}_core PUBLIC -march=${level})
  endif()

  pybind11_add_module(${module} ${binding_sources})
  target_link_libraries(${module} PRIVATE ${module}_core special)
  set_target_properties(${module}_core ${module} PROPERTIES UNITY_BUILD_MODE GROUP)
  # The bindings hold no hot loop.
  target_compile_options(${module} PRIVATE -O1)
  target_compile_definitions(${module} PRIVATE RAPHSON_MODULE=${module} RAPHSON_VERSION="${SKBUILD_PROJECT_VERSION_FULL}")
  install(TARGETS ${module} DESTINATION raphson/_core)
endforeach()

python_add_library(cpu MODULE WITH_SOABI cpp/bindings/cpu.cpp)
install(TARGETS cpu DESTINATION raphson/_core)
