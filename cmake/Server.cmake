# oddsmith-serve, the program behind `oddsmith serve`, with the page inside it.
find_package(httplib CONFIG QUIET)
if(NOT TARGET httplib::httplib)  # Debian's is known only to pkg-config
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::Httplib)
endif()

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     web/page/*.css web/page/*.html web/page/*.js web/page/*.svg data/examples/*.csv data/examples/*.json data/examples/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(page_entries "")
foreach(file IN LISTS page_files)
  file(READ ${file} content)
  string(REGEX REPLACE "^(web/page|data)/" "" path ${file})
  string(APPEND page_entries "{\"/${path}\", R\"page_file(${content})page_file\"},\n")
endforeach()
configure_file(web/page.cpp.in generated/page.cpp @ONLY)

add_executable(oddsmith-serve ${PROJECT_BINARY_DIR}/generated/page.cpp)
oddsmith_sources(oddsmith-serve web BATCH 4 COLD .)
target_link_libraries(oddsmith-serve PRIVATE oddsmith::api fmt::fmt httplib::httplib Threads::Threads)
add_dependencies(oddsmith_product oddsmith-serve)
