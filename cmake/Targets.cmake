# How the project's targets are put together.

function(oddsmith_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-add would make the strategies found depend on the processor.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-fast-math
    $<$<BOOL:${ODDSMITH_WERROR}>:-Werror>)
  # GCC 12 raises these wrongly, inside std::string and Boost's small_vector.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds -Wno-restrict -Wno-stringop-overflow -Wno-stringop-overread>)
  # GCC 13 takes any reference from a call with a temporary to dangle, and on Arm it notes what GCC 10 changed.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-dangling-reference -Wno-psabi>)
  if(NOT ODDSMITH_LARGE_UNITS)  # GCC spends a tenth of its time collecting garbage, unless it may first use 1 GB
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)
  endif()
  if(ODDSMITH_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# oddsmith_sources(TARGET FOLDERS BATCH count [COLD pattern]) adds every source under the folders.
#
# The templates that all files share take longer to compile than most files, so a batch of files is compiled as one
# unit. A batch is small enough to be compiled again in about ten seconds. The files in the list `compiled_alone` join
# none. Those whose paths match COLD are optimised less, since more would cost longer to build than it saves.
function(oddsmith_sources target folders)
  cmake_parse_arguments(PARSE_ARGV 2 "" "" "BATCH;COLD" "")
  if(ODDSMITH_LARGE_UNITS)
    set(_BATCH 30)
  endif()
  list(TRANSFORM folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${folders})
  set(hot_count 0)
  set(cold_count 0)
  foreach(source IN LISTS sources)
    set(compiled ${PROJECT_SOURCE_DIR}/${source})
    target_sources(${target} PRIVATE ${compiled})
    set(kind hot)
    if(_COLD AND source MATCHES "${_COLD}")
      set(kind cold)
    endif()
    if(NOT source IN_LIST compiled_alone)
      math(EXPR batch "${${kind}_count} / ${_BATCH}")
      math(EXPR ${kind}_count "${${kind}_count} + 1")
      set_source_files_properties(${compiled} PROPERTIES UNITY_GROUP ${kind}_${batch})
      set(compiled ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${kind}_${batch}_cxx.cxx)
    endif()
    if(kind STREQUAL cold)
      set_source_files_properties(${compiled} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  oddsmith_compile_options(${target})
endfunction()

# oddsmith_library(LAYER BATCH count [COLD pattern])
function(oddsmith_library layer)
  add_library(oddsmith_${layer} STATIC)
  add_library(oddsmith::${layer} ALIAS oddsmith_${layer})
  set_target_properties(oddsmith_${layer} PROPERTIES EXPORT_NAME ${layer} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(oddsmith_${layer} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  target_include_directories(oddsmith_${layer} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  oddsmith_sources(oddsmith_${layer} ${layer} ${ARGN})
  if(NOT layer STREQUAL solver)
    target_precompile_headers(oddsmith_${layer} REUSE_FROM oddsmith_solver)
  endif()
endfunction()

# Each api/games/NAME.cpp defines add_NAME(). The catalogue reads this list, so a new game edits no old file.
function(oddsmith_list_games target)
  file(GLOB files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/api/games/*.cpp)
  set(games "")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME_WE)
    string(APPEND games "ODDSMITH_GAME_FILE(add_${name})\n")
  endforeach()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/game_files.inc CONTENT "${games}")
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
