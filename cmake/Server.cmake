# oddsmith-serve, the program behind `oddsmith serve`, with the page inside it.
if(ODDSMITH_HTTPLIB_HEADER)  # the folder of a single header, which then needs no OpenSSL
  add_library(httplib::httplib INTERFACE IMPORTED)
  target_include_directories(httplib::httplib INTERFACE ${ODDSMITH_HTTPLIB_HEADER})
else()
  find_package(httplib CONFIG QUIET)
endif()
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
configure_file(web/server/page.cpp.in generated/page.cpp @ONLY)

add_library(oddsmith_server OBJECT ${PROJECT_BINARY_DIR}/generated/page.cpp)
oddsmith_sources(oddsmith_server "web/replies;web/server" BATCH 4 COLD .)
target_link_libraries(oddsmith_server PUBLIC oddsmith::api fmt::fmt httplib::httplib Threads::Threads)
if(ODDSMITH_HTTPLIB_HEADER)  # it does not slow the command's start, so one program does for both
  target_sources(oddsmith PRIVATE cmake/one_program.cpp)
  target_link_libraries(oddsmith PRIVATE oddsmith_server)
  target_compile_definitions(oddsmith PRIVATE ODDSMITH_HAS_SERVER)
else()
  add_executable(oddsmith-serve web/main.cpp)
  oddsmith_compile_options(oddsmith-serve)
  target_link_libraries(oddsmith-serve PRIVATE oddsmith_server)
  add_dependencies(oddsmith_product oddsmith-serve)
endif()
