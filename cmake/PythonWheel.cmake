# What a wheel holds beside the package's sources: the extension, the stub of the games, the programs and the manual.
include(Manual)

oddsmith_install_manual(${SKBUILD_DATA_DIR}/share/doc/oddsmith COMPONENT wheel)
install(TARGETS oddsmith_python DESTINATION oddsmith COMPONENT wheel)
install(FILES ${python_built}/_games.pyi DESTINATION oddsmith COMPONENT wheel)
install(TARGETS oddsmith DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
if(TARGET oddsmith-serve)
  install(TARGETS oddsmith-serve DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
endif()
