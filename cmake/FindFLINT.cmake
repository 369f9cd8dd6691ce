include(${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake)
find_plain_library(FLINT flint/fmpz_mat.h flint)
