find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

set(folders ODDSMITH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" ODDSMITH_BINARY_DIR="${PROJECT_BINARY_DIR}")

set(layers solver models api cli)
if(CMAKE_CROSSCOMPILING)  # only the engine's tests run on another machine
  set(layers solver models)
endif()
foreach(layer IN LISTS layers)
  add_executable(${layer}_tests)
  oddsmith_sources(${layer}_tests tests/${layer} BATCH 4)
  # Optimising a test takes longer than running it.
  target_compile_options(${layer}_tests PRIVATE -O0)
  target_link_options(${layer}_tests PRIVATE $<$<BOOL:${EMSCRIPTEN}>:-O1>)
  target_compile_definitions(${layer}_tests PRIVATE ${folders})
  target_link_libraries(${layer}_tests PRIVATE $<TARGET_NAME_IF_EXISTS:oddsmith_${layer}>
    GTest::gtest_main fmt::fmt nlohmann_json::nlohmann_json)
  gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endforeach()
if(CMAKE_CROSSCOMPILING)
  return()
endif()
target_sources(api_tests PRIVATE models/conformance.cpp)
target_include_directories(cli_tests PRIVATE ${PROJECT_SOURCE_DIR})
add_dependencies(cli_tests oddsmith)

if(NOT ODDSMITH_SANITIZE)
  find_package(benchmark CONFIG REQUIRED)
  add_executable(benchmarks)
  oddsmith_sources(benchmarks tests/bench BATCH 4)
  target_compile_definitions(benchmarks PRIVATE ${folders} ODDSMITH_PYTHON_EXECUTABLE="${Python_EXECUTABLE}")
  target_link_libraries(benchmarks PRIVATE oddsmith::models benchmark::benchmark fmt::fmt GLPK::GLPK)
  add_dependencies(benchmarks oddsmith_product)
endif()

# The product as a whole: its tables, examples, formats, manual and installation. These take the optimised build.
if(NOT ODDSMITH_SANITIZE)
  find_program(ODDSMITH_TEST_PYTHON python3 HINTS /usr/bin REQUIRED)  # the system's, which has its packages
  file(GLOB product_tests CONFIGURE_DEPENDS product/test_*.py)
  foreach(file IN LISTS product_tests)
    get_filename_component(name ${file} NAME_WE)
    set(interpreter ${ODDSMITH_TEST_PYTHON})
    if(name MATCHES "^test_(python|install)" AND Python_EXECUTABLE)  # the one that the extension is for
      set(interpreter ${Python_EXECUTABLE})
    endif()
    add_test(NAME Product.${name} COMMAND ${interpreter} -B -m unittest ${name}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/product)
    set_tests_properties(Product.${name} PROPERTIES ENVIRONMENT ODDSMITH_BUILD=${PROJECT_BINARY_DIR})
  endforeach()
endif()
