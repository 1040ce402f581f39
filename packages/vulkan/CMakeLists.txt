cmake_minimum_required(VERSION 3.18)
project(vrdx_vulkan LANGUAGES CXX)

# Headers only: volk finds the Vulkan loader at run time, so the addon loads where there is none.
find_path(VULKAN_HEADERS vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include REQUIRED)
find_path(VOLK_SOURCES volk.c HINTS ${VULKAN_HEADERS} PATH_SUFFIXES volk Volk REQUIRED)
find_package(Threads REQUIRED)

file(GLOB SOURCES CONFIGURE_DEPENDS native/*.cpp)
add_library(vrdx_vulkan SHARED ${SOURCES} ${CMAKE_JS_SRC})
set_target_properties(vrdx_vulkan PROPERTIES
  PREFIX "" SUFFIX ".node" CXX_VISIBILITY_PRESET hidden UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(native/volk.cpp ${CMAKE_JS_SRC} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_features(vrdx_vulkan PRIVATE cxx_std_20)
target_include_directories(vrdx_vulkan SYSTEM PRIVATE ${CMAKE_JS_INC} ${VULKAN_HEADERS} ${VOLK_SOURCES})
# A worker that is being terminated cannot take an exception; by default that would abort the process.
target_compile_definitions(vrdx_vulkan PRIVATE
  NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS NOMINMAX)
target_link_libraries(vrdx_vulkan PRIVATE ${CMAKE_JS_LIB} ${CMAKE_DL_LIBS} Threads::Threads)

if(MSVC)
  execute_process(COMMAND ${CMAKE_AR} /def:${CMAKE_JS_NODELIB_DEF} /out:${CMAKE_JS_NODELIB_TARGET}
    ${CMAKE_STATIC_LINKER_FLAGS})
else()
  # The addon's time goes to the driver and to memcpy, so more optimisation would only slow the build.
  target_compile_options(vrdx_vulkan PRIVATE -O1 -Wall -Wextra -Wno-missing-field-initializers)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Runs beside any libstdc++, and stays loaded when a worker ends, because the instance outlives workers.
  target_link_options(vrdx_vulkan PRIVATE
    -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:--gc-sections LINKER:-z,nodelete)
endif()
