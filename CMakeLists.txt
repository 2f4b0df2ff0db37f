# Builds ec-elgamal as contrib/ec-elgamal in an ns-3 tree, or stand-alone against an installed ns-3.

if(NOT COMMAND build_lib)
  cmake_minimum_required(VERSION 3.16)
  project(ec-elgamal LANGUAGES CXX)
endif()

# The mathematics, which is optimised in every build profile.
set(ec_math_sources
    model/support/files.cc
    model/support/settings-file.cc
    model/support/text.cc
    model/field/binary-field.cc
    model/field/cpu-path.cc
    model/field/ec-scalar.cc
    model/field/gmp-field.cc
    model/field/integer.cc
    model/field/number-theory.cc
    model/field/safegcd.cc
    model/curve/binary-group.cc
    model/curve/catalogue.cc
    model/curve/curve-file.cc
    model/curve/curve-pem.cc
    model/curve/curve-theory.cc
    model/curve/ec-curve.cc
    model/curve/ec-group.cc
    model/curve/ec-point.cc
    model/curve/group-factory.cc
    model/curve/groups-k256.cc
    model/curve/groups-p256.cc
    model/curve/groups-p384.cc
    model/curve/groups-p521.cc
    model/curve/lopez-dahab-group.cc
    model/curve/openssl-bridge.cc
    model/curve/point-encoding.cc
    model/recoding/ec-recoding.cc
    model/recoding/joint-forms.cc
    model/recoding/lattice.cc
    model/recoding/m-ary-shape.cc
    model/recoding/tau-adic.cc
    model/multiplier/2k-ary.cc
    model/multiplier/algorithm.cc
    model/multiplier/battery.cc
    model/multiplier/double-and-add.cc
    model/multiplier/ec-multiplier.cc
    model/multiplier/fixed-base-comb.cc
    model/multiplier/fixed-window.cc
    model/multiplier/glv.cc
    model/multiplier/interleaved-wnaf.cc
    model/multiplier/isd.cc
    model/multiplier/jsf.cc
    model/multiplier/jsf5.cc
    model/multiplier/m-ary-binary.cc
    model/multiplier/m-ary-hardened.cc
    model/multiplier/m-ary-signed.cc
    model/multiplier/m-ary.cc
    model/multiplier/montgomery-ladder.cc
    model/multiplier/naf.cc
    model/multiplier/openssl.cc
    model/multiplier/registry.cc
    model/multiplier/right-to-left.cc
    model/multiplier/shamir.cc
    model/multiplier/signed-table.cc
    model/multiplier/sliding-window.cc
    model/multiplier/tau-naf.cc
    model/multiplier/wnaf.cc
    model/scheme/ecdsa.cc
    model/scheme/elgamal.cc
    model/scheme/embedding.cc
    model/scheme/hybrid.cc
    model/scheme/keys.cc
    model/scheme/pem-keys.cc
    model/scheme/schemes.cc
    model/scheme/symmetric.cc
)
set(ec_sources
    model/network/ec-device-profile.cc
    model/network/ec-elgamal-application.cc
    model/network/ec-elgamal-header.cc
    model/network/ec-energy-model.cc
    model/network/ec-processor.cc
    model/network/inlet.cc
    model/network/outlet.cc
    model/network/profile-file.cc
    model/network/reassembly.cc
    model/network/receiver.cc
    model/network/sender.cc
    model/network/shared-tables.cc
    model/network/table-plan.cc
    helper/ec-collector.cc
    helper/ec-elgamal-helper.cc
    helper/ec-graph.cc
    helper/ec-topology.cc
    helper/programs/bench-formulas.cc
    helper/programs/bench-multipliers.cc
    helper/programs/bench-peers.cc
    helper/programs/bench-recodings.cc
    helper/programs/bench-validation.cc
    helper/programs/bench.cc
    helper/programs/calc.cc
    helper/programs/calculation.cc
    helper/programs/calibrate.cc
    helper/programs/csv-row.cc
    helper/programs/explain.cc
    helper/programs/five-nodes.cc
    helper/programs/multiplier-options.cc
    helper/programs/narrating-group.cc
    helper/programs/ns3-settings.cc
    helper/programs/options.cc
    helper/programs/peak-memory.cc
    helper/programs/peers.cc
    helper/programs/run-files.cc
    helper/programs/run-report.cc
    helper/programs/scenario.cc
    helper/programs/units.cc
)
set(ec_headers
    model/support/ec-error.h
    model/field/ec-counts.h
    model/field/ec-scalar.h
    model/curve/ec-curve.h
    model/curve/ec-group.h
    model/curve/ec-point.h
    model/recoding/ec-recoding.h
    model/multiplier/ec-multiplier.h
    model/scheme/ec-scheme.h
    model/network/ec-device-profile.h
    model/network/ec-elgamal-application.h
    model/network/ec-elgamal-header.h
    model/network/ec-energy-model.h
    model/network/ec-processor.h
    helper/ec-collector.h
    helper/ec-elgamal-helper.h
    helper/ec-graph.h
    helper/ec-topology.h
    helper/programs/ec-heap-meter.h
    helper/programs/ec-programs.h
)
set(ec_test_sources
    test/counts-test.cc
    test/device-test.cc
    test/ecdsa-test.cc
    test/fast-paths-test.cc
    test/faults-test.cc
    test/field-test.cc
    test/group-test.cc
    test/multiplier-test.cc
    test/papers-test.cc
    test/recoding-test.cc
    test/scheme-test.cc
    test/timing-test.cc
    test/transport-test.cc
    test/wire-test.cc
)
set(ec_programs
    ec-elgamal-bench
    ec-elgamal-calc
    ec-elgamal-five-nodes
    ec-elgamal-minimal
    ec-elgamal-own-multiplier
)

find_package(OpenSSL 3 QUIET COMPONENTS Crypto)
find_package(Threads QUIET)
find_path(EC_GMP_INCLUDE_DIR gmpxx.h)
find_library(EC_GMP_LIBRARY gmp)
find_library(EC_GMPXX_LIBRARY gmpxx)
set(ec_missing "")
if(NOT EC_GMP_INCLUDE_DIR OR NOT EC_GMP_LIBRARY OR NOT EC_GMPXX_LIBRARY)
  string(APPEND ec_missing " GMP (install libgmp-dev)")
endif()
if(NOT OPENSSL_FOUND)
  string(APPEND ec_missing " OpenSSL 3 or later (install libssl-dev)")
endif()
if(ec_missing AND COMMAND build_lib)
  message(STATUS "ec-elgamal will not be built. It needs${ec_missing}")
  return()
elseif(ec_missing)
  message(FATAL_ERROR "ec-elgamal needs${ec_missing}")
endif()
set(ec_external_libraries ${EC_GMPXX_LIBRARY} ${EC_GMP_LIBRARY} ${OPENSSL_CRYPTO_LIBRARY} ${CMAKE_DL_LIBS}
                          ${CMAKE_THREAD_LIBS_INIT}
)
include_directories(SYSTEM ${EC_GMP_INCLUDE_DIR} ${OPENSSL_INCLUDE_DIR})

if(COMMAND build_lib)
  set(ec_ns3_release ${NS3_VER})
else()
  include(cmake/find-ns3.cmake)
endif()

# The shipped profiles are compiled in, so that they work from any folder.
file(GLOB ec_profiles profiles/*.profile)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS profiles ${ec_profiles})
set(ec_profile_texts "")
foreach(profile IN LISTS ec_profiles)
  file(READ ${profile} text)
  string(APPEND ec_profile_texts "R\"profile(${text})profile\",\n")
endforeach()
file(GENERATE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/generated/ec-shipped-profiles.inc
     CONTENT "${ec_profile_texts}"
)
set_source_files_properties(
  model/network/profile-file.cc PROPERTIES INCLUDE_DIRECTORIES
                                           ${CMAKE_CURRENT_BINARY_DIR}/generated
)

# Vectorised copies of limbs stall on the stores that wrote them, and a call through the library's
# symbol table is slow beside a field operation. The assembly needs an optimiser, in its test too.
set_source_files_properties(
  ${ec_math_sources} test/field-test.cc
  PROPERTIES COMPILE_FLAGS "-O2 -fno-tree-vectorize -fvisibility-inlines-hidden"
)
set_source_files_properties(
  ${ec_sources} PROPERTIES COMPILE_DEFINITIONS "EC_NS3_RELEASE=\"${ec_ns3_release}\""
)
set_source_files_properties(
  ${ec_test_sources} PROPERTIES COMPILE_DEFINITIONS
                                "EC_TEST_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}/test\""
)

if(COMMAND build_lib)
  build_lib(
    LIBNAME ec-elgamal
    IGNORE_PCH
    SOURCE_FILES ${ec_math_sources} ${ec_sources}
    HEADER_FILES ${ec_headers}
    LIBRARIES_TO_LINK ${libinternet} ${libpoint-to-point} ${libenergy} ${ec_external_libraries}
    TEST_SOURCES ${ec_test_sources}
  )
else()
  include(cmake/stand-alone.cmake)
endif()
