# The extension of the Python package. Python_EXECUTABLE chooses the interpreter; by default it is the first
# python3 on the PATH. It is built in python/ of the build folder, where the package of a checkout looks for it.
if(NOT Python_EXECUTABLE)
  find_program(Python_EXECUTABLE python3)
endif()
set(PYBIND11_NOPYTHON ON)  # only its headers
find_package(Python 3.9 COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 CONFIG)
if(NOT Python_FOUND OR NOT pybind11_FOUND)
  set(level WARNING)
  if(SKBUILD)
    set(level FATAL_ERROR)
  endif()
  message(${level} "The Python extension is left out: it needs pybind11, and the headers of ${Python_EXECUTABLE}.")
  return()
endif()

# What is on the PATH may only be a script that picks an interpreter, by the folder that it is run in.
execute_process(COMMAND ${Python_EXECUTABLE} -c "import sys; print(sys.executable, end='')" OUTPUT_VARIABLE python_program)
if(SKBUILD)  # a wheel has its interpreter beside the command, or on the PATH
  set(python_program python${Python_VERSION_MAJOR}.${Python_VERSION_MINOR})
endif()
set(python_built ${PROJECT_BINARY_DIR}/python)
Python_add_library(oddsmith_python MODULE WITH_SOABI)
oddsmith_sources(oddsmith_python python/native BATCH 3 COLD "asking|bindings|long_run|module|projected|_game|_table")
target_precompile_headers(oddsmith_python PRIVATE
  <pybind11/pybind11.h> <pybind11/stl.h> <boost/container/small_vector.hpp> <boost/multiprecision/gmp.hpp> <future>)
set_target_properties(oddsmith_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${python_built} CXX_VISIBILITY_PRESET hidden)
target_link_libraries(oddsmith_python PRIVATE oddsmith::api pybind11::headers fmt::fmt Threads::Threads)
target_link_options(oddsmith_python PRIVATE LINKER:--exclude-libs,ALL)
target_compile_options(oddsmith_python PRIVATE $<$<CONFIG:Release>:-O2>)
add_dependencies(oddsmith_product oddsmith_python)

# The games' functions are made at run time, so editors and type checkers get a stub of them. Writing it
# also leaves the package's bytecode behind, which would otherwise be most of the time of a short script.
add_custom_command(TARGET oddsmith_python POST_BUILD BYPRODUCTS ${python_built}/_games.pyi
  COMMAND ${CMAKE_COMMAND} -E env --unset=PYTHONDONTWRITEBYTECODE PYTHONPATH=${PROJECT_SOURCE_DIR}/python
          ODDSMITH_BUILD=${PROJECT_BINARY_DIR} ${Python_EXECUTABLE} -m oddsmith._stub ${python_built}/_games.pyi)
