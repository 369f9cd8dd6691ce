# find_package(oddsmith) gives the targets oddsmith::solver, oddsmith::models and oddsmith::api.
include(CMakeFindDependencyMacro)

find_dependency(Boost 1.74 CONFIG)
find_dependency(fmt CONFIG)
find_dependency(Iconv)
find_dependency(Threads)

list(PREPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_LIST_DIR})
foreach(oddsmith_dependency GLPK GMP KLU Nauty PCG Utf8proc Yajl)
  find_dependency(${oddsmith_dependency} MODULE)
endforeach()
list(POP_FRONT CMAKE_MODULE_PATH)

include(${CMAKE_CURRENT_LIST_DIR}/oddsmithTargets.cmake)
