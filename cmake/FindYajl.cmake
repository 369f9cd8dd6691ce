include(${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake)
find_plain_library(Yajl yajl/yajl_parse.h yajl yajl_s)
