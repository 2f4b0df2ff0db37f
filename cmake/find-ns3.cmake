# Finds an installed ns-3 by its files, because the CMake packages of Debian's ns-3 and of the ns-3
# wheel both name files that they lack. CMAKE_PREFIX_PATH chooses among several.
#
# Sets EC_NS3_INCLUDE_DIR, ec_ns3_release and ec_ns3_libraries.

find_path(EC_NS3_INCLUDE_DIR ns3/core-module.h PATH_SUFFIXES ns3.35 ns3.36)
if(NOT EC_NS3_INCLUDE_DIR)
  message(FATAL_ERROR "ec-elgamal needs ns-3: install libns3-dev, or set CMAKE_PREFIX_PATH, or use scripts/run")
endif()

string(REGEX REPLACE "/include(/ns3[.0-9]+)?/?$" "" prefix "${EC_NS3_INCLUDE_DIR}")
foreach(folder lib/${CMAKE_LIBRARY_ARCHITECTURE} lib64 lib)
  file(GLOB cores "${prefix}/${folder}/libns3*-core*${CMAKE_SHARED_LIBRARY_SUFFIX}")
  # A build with tests has libns3.44-core-test.so too.
  list(FILTER cores EXCLUDE REGEX "-core-test[^/]*$")
  if(cores)
    list(GET cores 0 ec_ns3_core)
    break()
  endif()
endforeach()
if(NOT ec_ns3_core)
  message(FATAL_ERROR "ec-elgamal found ns-3's headers under ${prefix}, but not its libraries")
endif()

# The release is in the library's name: libns3.44-core.so, or libns3-core.so.37.
get_filename_component(real_core "${ec_ns3_core}" REALPATH)
get_filename_component(real_core "${real_core}" NAME)
if(real_core MATCHES "(^libns3|\\.so|\\.so\\.3)\\.([0-9][0-9])")
  set(ec_ns3_release 3.${CMAKE_MATCH_2})
else()
  set(ec_ns3_release 3-dev)
endif()

# Sets `out` to the libraries of some ns-3 modules, or to NOTFOUND if one is missing.
function(ec_ns3_libraries_of out)
  set(${out} NOTFOUND PARENT_SCOPE)
  set(paths "")
  foreach(module IN LISTS ARGN)
    string(REGEX REPLACE "-core([^/]*)$" "-${module}\\1" path "${ec_ns3_core}")
    if(NOT EXISTS "${path}")
      return()
    endif()
    list(APPEND paths "${path}")
  endforeach()
  set(${out} "${paths}" PARENT_SCOPE)
endfunction()

set(modules core network internet point-to-point traffic-control energy virtual-net-device)
ec_ns3_libraries_of(ec_ns3_libraries ${modules})
if(NOT ec_ns3_libraries)
  list(JOIN modules ", " modules)
  message(FATAL_ERROR "ec-elgamal needs these ns-3 modules under ${prefix}: ${modules}")
endif()
message(STATUS "Using ns-${ec_ns3_release} under ${prefix}")
