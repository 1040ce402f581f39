cmake_minimum_required(VERSION 3.15)
project(subdirectory LANGUAGES C CXX)

find_package(Vulkan REQUIRED)
add_subdirectory(../../.. vrdx)
set_target_properties(vk_radix_sort PROPERTIES FOLDER dependencies)
if(TARGET bench OR TARGET vrdx_harness)
  message(FATAL_ERROR "A subdirectory adds the library alone.")
endif()

add_executable(consumer main.cpp ../../harness/harness.c)
set_target_properties(consumer PROPERTIES CXX_STANDARD 11)
target_include_directories(consumer PRIVATE .. ../../harness)
target_link_libraries(consumer PRIVATE Vulkan::Vulkan vk_radix_sort)
