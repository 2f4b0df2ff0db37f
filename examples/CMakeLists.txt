foreach(program IN LISTS ec_programs)
  build_lib_example(
    NAME ${program}
    SOURCE_FILES ${program}.cc
    LIBRARIES_TO_LINK ${libec-elgamal} ${libinternet} ${libpoint-to-point}
  )
endforeach()

# ns-3 leaves this one out where its wifi module is not enabled.
build_lib_example(
  NAME ec-elgamal-wireless
  SOURCE_FILES ec-elgamal-wireless.cc
  LIBRARIES_TO_LINK ${libec-elgamal} ${libinternet} ${libwifi} ${libmobility} ${libenergy}
)
