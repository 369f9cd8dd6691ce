# oddsmith-serve, the program behind `oddsmith serve`, with the page inside it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(Httplib REQUIRED IMPORTED_TARGET cpp-httplib)  # its flags must be those it was built with

file(GLOB_RECURSE page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     web/page/*.css web/page/*.html web/page/*.js web/page/*.svg data/examples/*.csv data/examples/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_files})
set(page_entries "")
foreach(file IN LISTS page_files)
  file(READ ${file} content)
  string(REGEX REPLACE "^(web/page|data)/" "" path ${file})
  string(APPEND page_entries "{\"/${path}\", R\"page_file(${content})page_file\"},\n")
endforeach()
configure_file(web/page.cpp.in generated/page.cpp @ONLY)

add_executable(oddsmith-serve ${PROJECT_BINARY_DIR}/generated/page.cpp)
oddsmith_sources(oddsmith-serve ${PROJECT_SOURCE_DIR}/web)
target_link_libraries(oddsmith-serve PRIVATE oddsmith::api fmt::fmt PkgConfig::Httplib Threads::Threads)
oddsmith_cold_unit(oddsmith-serve rest)
add_dependencies(oddsmith_product oddsmith-serve)
