# `cmake --install`, the CMake package, and the .deb.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(Manual)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/oddsmith)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/oddsmith)

install(TARGETS oddsmith)
if(TARGET oddsmith-serve)
  install(TARGETS oddsmith-serve)
endif()
install(TARGETS oddsmith_solver oddsmith_models oddsmith_api EXPORT oddsmith
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${headers}/detail)
install(DIRECTORY include/oddsmith DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# Of the other headers, only those that the public ones reach.
install(CODE "set(sources \"${PROJECT_SOURCE_DIR}\")\nset(detail \"${headers}/detail\")")
install(CODE [[
  cmake_policy(SET CMP0057 NEW)
  cmake_path(ABSOLUTE_PATH detail BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
  file(GLOB unread RELATIVE "${sources}" "${sources}/include/oddsmith/*.hpp")
  set(reached "")
  while(unread)
    list(POP_FRONT unread header)
    file(STRINGS "${sources}/${header}" included REGEX "^#include \"")
    list(TRANSFORM included REPLACE "^#include \"(.*)\".*" "\\1")
    foreach(next IN LISTS included)
      if(NOT next IN_LIST reached)
        list(APPEND reached ${next})
        list(APPEND unread ${next})
        cmake_path(GET next PARENT_PATH folder)
        file(INSTALL "${sources}/${next}" DESTINATION "${detail}/${folder}")
      endif()
    endforeach()
  endwhile()
]])

install(EXPORT oddsmith NAMESPACE oddsmith:: FILE oddsmithTargets.cmake DESTINATION ${package})
write_basic_package_version_file(oddsmithConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
file(GLOB find_modules cmake/Find*.cmake)
install(FILES ${find_modules} cmake/PlainLibrary.cmake cmake/oddsmithConfig.cmake
              ${PROJECT_BINARY_DIR}/oddsmithConfigVersion.cmake DESTINATION ${package})

# The program writes its own man page, from the options that its help is made of.
add_custom_command(TARGET oddsmith POST_BUILD BYPRODUCTS oddsmith.1 COMMAND oddsmith --man-page > oddsmith.1)
install(FILES ${PROJECT_BINARY_DIR}/oddsmith.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES cli/completion.bash RENAME oddsmith DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
oddsmith_install_manual(${CMAKE_INSTALL_DOCDIR})

# Debian's Python looks in lib/python3 under /usr, but in a folder for its own version under /usr/local.
set(python_files ${PROJECT_SOURCE_DIR}/python/oddsmith/)
if(TARGET oddsmith_python)
  list(APPEND python_files $<TARGET_FILE:oddsmith_python> ${python_built}/_games.pyi)
endif()
install(CODE "set(python_files \"${python_files}\")")
install(CODE [[
  set(folder "")
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr/local")
    execute_process(COMMAND /usr/bin/python3 -c "import sysconfig; print(sysconfig.get_path('purelib'), end='')"
                    OUTPUT_VARIABLE folder)
  endif()
  if(NOT folder MATCHES "^/usr/local/")
    set(folder "${CMAKE_INSTALL_PREFIX}/lib/python3/dist-packages")
  endif()
  file(INSTALL ${python_files} DESTINATION "${folder}/oddsmith" PATTERN __pycache__ EXCLUDE)
]])

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The oddsmith project")
set(CPACK_PACKAGE_DESCRIPTION "Gives the odds of werewolf, Risk, matrix games, bidding games and your own games
as exact fractions or proven bounds, and checks simulations against them.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnuplot-nox | gnuplot, python3")
# What a program needs to build against the library.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libboost-dev, libfmt-dev, libglpk-dev, libgmp-dev, libnauty-dev, libpcg-cpp-dev, \
libsuitesparse-dev, libutf8proc-dev, libyajl-dev")
include(CPack)
