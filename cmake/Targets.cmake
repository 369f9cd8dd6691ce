# How the project's targets are put together.

function(oddsmith_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Fused multiply-add would make the strategies found depend on the processor.
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-fast-math
    $<$<BOOL:${ODDSMITH_WERROR}>:-Werror>)
  # GCC 12 raises these wrongly, inside std::string and Boost's small_vector.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds -Wno-restrict -Wno-stringop-overread>)
  if(ODDSMITH_SANITIZE)
    target_compile_options(${target} PRIVATE -fsanitize=address,undefined -fno-sanitize-recover=all)
    target_compile_definitions(${target} PRIVATE _GLIBCXX_ASSERTIONS)
    target_link_options(${target} PRIVATE -fsanitize=address,undefined)
  endif()
endfunction()

# oddsmith_sources(TARGET FOLDER [PATTERN...]) adds every source under the folder. The templates that all files
# share take longer to compile than most files, so many are compiled as one unit: those whose paths start with a
# pattern make one, and all the rest another, but for those in the list `compiled_alone`.
function(oddsmith_sources target folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    target_sources(${target} PRIVATE ${folder}/${source})
    set(unit rest)
    foreach(pattern IN LISTS ARGN)
      if(source MATCHES "^(${pattern})")
        string(MAKE_C_IDENTIFIER ${pattern} unit)
      endif()
    endforeach()
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${folder}/${source})
    if(NOT path IN_LIST compiled_alone)
      set_source_files_properties(${folder}/${source} PROPERTIES UNITY_GROUP ${unit})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  oddsmith_compile_options(${target})
endfunction()

# Optimises one unit of a release less, where that would cost more time to build than it saves to run.
function(oddsmith_cold_unit target unit)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
endfunction()

# oddsmith_library(LAYER [PATTERN...])
function(oddsmith_library layer)
  add_library(oddsmith_${layer} STATIC)
  add_library(oddsmith::${layer} ALIAS oddsmith_${layer})
  set_target_properties(oddsmith_${layer} PROPERTIES EXPORT_NAME ${layer} POSITION_INDEPENDENT_CODE ON)
  target_compile_options(oddsmith_${layer} PRIVATE -fno-semantic-interposition)
  target_include_directories(oddsmith_${layer} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  oddsmith_sources(oddsmith_${layer} ${PROJECT_SOURCE_DIR}/${layer} ${ARGN})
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
