include(${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake)
find_plain_library(Nauty nauty/nauty.h nauty nauty)
