# The tutorial's program, and the folder scratch/ in which its reader builds programs.

ec_add_test_program(signed-poll doc/tutorial/signed-poll.cc)

# Beside the module's own, a program in scratch/ may use any of these that ns-3 has.
set(ec_scratch_libraries "")
foreach(module aodv applications csma flow-monitor internet-apps lr-wpan mobility olsr propagation
               sixlowpan spectrum stats wifi
)
  ec_ns3_libraries_of(library ${module})
  if(library)
    list(APPEND ec_scratch_libraries ${library})
  endif()
endforeach()

# `ninja -C build scratch/NAME` builds scratch/NAME.cc. Nothing else does, so that a mistake there
# cannot stop scripts/run.
file(GLOB ec_scratch_sources scratch/*.cc)
foreach(source IN LISTS ec_scratch_sources)
  get_filename_component(name ${source} NAME_WLE)
  if(name MATCHES "^[A-Za-z0-9_-]+$")
    add_executable(scratch-${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(scratch-${name} PRIVATE ec-elgamal ${ec_scratch_libraries})
    set_target_properties(
      scratch-${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY scratch
    )
  else()
    message(STATUS "scratch/${name}.cc will not be built. Name it with letters, digits, - and _")
  endif()
endforeach()
