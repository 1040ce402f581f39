foreach(program sorts contract trace)
  add_executable(vrdx_${program} ${program}.cpp)
  target_link_libraries(vrdx_${program} PRIVATE vk_radix_sort vrdx_harness Threads::Threads)
endforeach()

add_test(NAME contract COMMAND vrdx_contract)
foreach(case plans types bits descriptors portable checked)
  add_test(NAME ${case} COMMAND vrdx_sorts ${case})
endforeach()

if(VRDX_BUILD_BENCH)
  add_test(NAME bench COMMAND bench 10)
endif()

# Each way to consume the library is a project of its own, built with this one's compilers and flags.
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
set(options -Dvrdx_ROOT=${prefix} --no-warn-unused-cli)
foreach(name CMAKE_C_COMPILER CMAKE_CXX_COMPILER CMAKE_C_FLAGS CMAKE_CXX_FLAGS Vulkan_INCLUDE_DIR Vulkan_LIBRARY)
  list(APPEND options "-D${name}=${${name}}")
endforeach()
set(consumers subdirectory fetched)
if(VRDX_INSTALL)
  list(APPEND consumers installed)
endif()
foreach(consumer ${consumers})
  add_test(NAME ${consumer} COMMAND ${CMAKE_CTEST_COMMAND}
    --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/${consumer} ${CMAKE_CURRENT_BINARY_DIR}/${consumer}
    --build-generator ${CMAKE_GENERATOR} --build-options ${options} --test-command consumer)
endforeach()
if(VRDX_INSTALL)
  add_test(NAME install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix} --config $<CONFIG>)
  set_tests_properties(install PROPERTIES FIXTURES_SETUP prefix)
  set_tests_properties(installed PROPERTIES FIXTURES_REQUIRED prefix)
endif()

# Where the validation layer is on, it reports on stdout.
get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")
