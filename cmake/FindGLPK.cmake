include(${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake)
find_plain_library(GLPK glpk.h glpk glpk colamd amd suitesparseconfig ltdl z gmp)
