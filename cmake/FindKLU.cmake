include(${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake)
find_plain_library(KLU suitesparse/klu.h klu klu btf colamd amd suitesparseconfig)
