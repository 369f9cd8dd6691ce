# oddsmith_install_manual(FOLDER [COMPONENT name]): the manual, and the examples and tables at the paths that it gives them.
function(oddsmith_install_manual folder)
  install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION ${folder} ${ARGN})
  install(DIRECTORY docs DESTINATION ${folder} ${ARGN})
  install(DIRECTORY data DESTINATION ${folder} ${ARGN} PATTERN __pycache__ EXCLUDE)
endfunction()
