include(FindPackageHandleStandardArgs)

# find_plain_library(NAME HEADER [BINARY [ARCHIVE...]]) finds a library that ships no CMake package, as the target
# NAME::NAME. One that is all headers has no binary. A program with the property LINKS_ARCHIVES gets the archives
# in its place, if all are there.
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
    link_plain_library(${name} ${ARGN})
  endif()
endmacro()

function(link_plain_library name)
  list(POP_FRONT ARGN)
  foreach(archive IN LISTS ARGN)
    find_library(${archive}_ARCHIVE lib${archive}.a)
    list(APPEND archives ${${archive}_ARCHIVE})
  endforeach()
  if(NOT archives OR archives MATCHES NOTFOUND)
    set(archives ${${name}_LIBRARY})
  endif()
  target_link_libraries(${name}::${name} INTERFACE
    "$<IF:$<BOOL:$<TARGET_PROPERTY:LINKS_ARCHIVES>>,${archives},${${name}_LIBRARY}>")
endfunction()
