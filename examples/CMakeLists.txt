foreach(program IN LISTS ec_programs)
  build_lib_example(
    NAME ${program}
    SOURCE_FILES ${program}.cc
    LIBRARIES_TO_LINK ${libec-elgamal} ${libinternet} ${libpoint-to-point}
  )
endforeach()
