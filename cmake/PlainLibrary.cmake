include(FindPackageHandleStandardArgs)

# Finds a library that ships no CMake package, as the target NAME::NAME. Leave out the binary's name for one
# that is all headers.
macro(find_plain_library name header)
  find_path(${name}_INCLUDE_DIR ${header})
  set(${name}_needs ${name}_INCLUDE_DIR)
  if(${ARGC} GREATER 2)
    find_library(${name}_LIBRARY ${ARGV2})
    list(APPEND ${name}_needs ${name}_LIBRARY)
  endif()
  find_package_handle_standard_args(${name} REQUIRED_VARS ${${name}_needs})
  if(${name}_FOUND AND NOT TARGET ${name}::${name})
    add_library(${name}::${name} INTERFACE IMPORTED)
    target_include_directories(${name}::${name} INTERFACE ${${name}_INCLUDE_DIR})
    target_link_libraries(${name}::${name} INTERFACE ${${name}_LIBRARY})
  endif()
endmacro()
