cmake_minimum_required(VERSION 3.22)
project(oddsmith VERSION 1.0.0 DESCRIPTION "Exact probability solver for games" LANGUAGES CXX)

option(ODDSMITH_TESTS "Build the tests and benchmarks" OFF)
option(ODDSMITH_PYTHON "Build the extension of the Python package" ${PROJECT_IS_TOP_LEVEL})
option(ODDSMITH_WERROR "Treat compiler warnings as errors" OFF)
option(ODDSMITH_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(ODDSMITH_ARCHIVES "Link the C libraries into the command, which then starts a third sooner" ON)
option(ODDSMITH_LARGE_UNITS "Compile in large units: faster from nothing, and slower after an edit" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

find_program(ODDSMITH_CCACHE ccache)
if(PROJECT_IS_TOP_LEVEL AND ODDSMITH_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER  # the setting lets it work with precompiled headers
      ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${ODDSMITH_CCACHE})
endif()

include(Targets)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Iconv REQUIRED)
find_package(Threads REQUIRED)
find_package(GLPK REQUIRED)
find_package(GMP REQUIRED)
find_package(KLU REQUIRED)
find_package(Nauty REQUIRED)
find_package(PCG REQUIRED)
find_package(Utf8proc REQUIRED)
find_package(Yajl REQUIRED)

set(compiled_alone models/matrix/digraph_nauty.cpp)  # nauty's macros would spoil the other files of its unit
if(NOT ODDSMITH_LARGE_UNITS)  # each of these takes as long as a whole batch
  list(APPEND compiled_alone
    cli/arguments.cpp
    models/risk/risk.cpp
    models/werewolf/werewolf.cpp
    python/native/asking.cpp
    python/native/own_game.cpp
    solver/dp/cycles/levels.cpp
    solver/dp/forward.cpp)
endif()

# The front ends come first, so that they are compiled while the libraries wait for their precompiled headers.
add_custom_target(oddsmith_product DEPENDS oddsmith)  # what scripts/run builds
set(python_program python3)
if(ODDSMITH_PYTHON AND NOT ODDSMITH_SANITIZE AND NOT CMAKE_CROSSCOMPILING)  # Python could not load it
  include(PythonModule)
endif()

add_executable(oddsmith)
oddsmith_sources(oddsmith cli BATCH 8 COLD .)
target_link_libraries(oddsmith PRIVATE oddsmith::api CLI11::CLI11 fmt::fmt Threads::Threads)
set_target_properties(oddsmith PROPERTIES LINKS_ARCHIVES ${ODDSMITH_ARCHIVES})
target_compile_definitions(oddsmith PRIVATE ODDSMITH_VERSION="${PROJECT_VERSION}"
  ODDSMITH_PYTHON_EXECUTABLE="${python_program}"
  ODDSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

oddsmith_library(solver BATCH 6)
target_include_directories(oddsmith_solver INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(oddsmith_solver
  PUBLIC Boost::headers GMP::GMP PCG::PCG
  PRIVATE fmt::fmt GLPK::GLPK KLU::KLU Threads::Threads)
target_precompile_headers(oddsmith_solver PRIVATE
  <fmt/format.h> <fmt/ranges.h> <algorithm> <boost/container/small_vector.hpp> <boost/multiprecision/gmp.hpp>
  <deque> <functional> <map> <memory> <mutex> <optional> <set> <span> <stop_token> <unordered_map> <variant>)

oddsmith_library(api BATCH 5
  COLD "api/(ask|games|options|write)/|plot|matrix/(beats|chart|match_ups|matrix_file)|results/(plans|printout|shapes)")
target_link_libraries(oddsmith_api
  PUBLIC oddsmith::models
  PRIVATE fmt::fmt Iconv::Iconv $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> Utf8proc::Utf8proc Yajl::Yajl)
target_compile_options(oddsmith_api PRIVATE $<$<CONFIG:Release>:-O2>)  # -O3 only builds slower here
oddsmith_list_games(oddsmith_api)

oddsmith_library(models BATCH 4 COLD "/(analysis|balance|decks|designs|rules|size|symmetry).cpp")
target_link_libraries(oddsmith_models
  PUBLIC oddsmith::solver
  PRIVATE fmt::fmt Nauty::Nauty)

if(EMSCRIPTEN)
  include(Site)
elseif(PROJECT_IS_TOP_LEVEL AND NOT ODDSMITH_SANITIZE AND NOT CMAKE_CROSSCOMPILING)  # the sanitizers cannot run under the server's limit on memory
  include(Server)
endif()

if(SKBUILD)
  include(PythonWheel)
elseif(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
  include(Install)
else()  # a project that fetches this one, or builds for another machine, gets these only if it asks
  set_target_properties(oddsmith oddsmith_api PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(ODDSMITH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
