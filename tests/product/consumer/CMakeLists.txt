cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(ODDSMITH_GIT)
  include(FetchContent)
  FetchContent_Declare(oddsmith GIT_REPOSITORY ${ODDSMITH_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(oddsmith)
else()
  find_package(oddsmith 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE oddsmith::models)

add_executable(api api.cpp)
target_link_libraries(api PRIVATE oddsmith::api)

add_executable(serve ../../../data/examples/serve.cpp)
target_link_libraries(serve PRIVATE oddsmith::solver)
