# The programs of the lab course. The target ec-elgamal-labs builds those that students run.

add_custom_target(ec-elgamal-labs)
add_dependencies(ec-elgamal-tests ec-elgamal-labs)

add_library(ec-elgamal-lab-chain STATIC EXCLUDE_FROM_ALL doc/labs/attacks/relay-chain.cc)
target_link_libraries(ec-elgamal-lab-chain PUBLIC ec-elgamal)
foreach(attack tamper reuse)
  add_executable(ec-elgamal-lab-${attack} EXCLUDE_FROM_ALL doc/labs/attacks/${attack}.cc)
  target_link_libraries(ec-elgamal-lab-${attack} PRIVATE ec-elgamal-lab-chain)
  add_dependencies(ec-elgamal-labs ec-elgamal-lab-${attack})
endforeach()

ec_add_test_program(lab-skeleton doc/labs/my-multiplier.cc)

# How `lab build` compiles a student's file: the compiler, then a flag on each line.
separate_arguments(ec_lab_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS}")
string(
  JOIN "\n" ec_lab_command
  ${CMAKE_CXX_COMPILER}
  ${ec_lab_flags}
  -std=c++${CMAKE_CXX_STANDARD} -O1 -g -Wall -Wextra -D_GLIBCXX_ASSERTIONS
  -I ${CMAKE_BINARY_DIR}/include
  $<TARGET_FILE:ec-elgamal>
  -Xlinker -rpath -Xlinker $<TARGET_FILE_DIR:ec-elgamal>
)
file(GENERATE OUTPUT ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ec-elgamal-lab-compile.txt
     CONTENT "${ec_lab_command}\n"
)

# `lab check --run-code` compiles this around each student's file. The target shows that it builds.
configure_file(doc/labs/mark-multiplier.cc
               ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/ec-elgamal-lab-mark-multiplier.cc COPYONLY
)
add_executable(ec-elgamal-lab-marker EXCLUDE_FROM_ALL doc/labs/mark-multiplier.cc)
target_link_libraries(ec-elgamal-lab-marker PRIVATE ec-elgamal)
