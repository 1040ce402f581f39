#pragma once

#include <napi.h>

#include <exception>
#include <new>
#include <span>

#include "commands.h"

namespace vrdx {

/** Turns any C++ exception into a JavaScript error with a `code`. */
inline Napi::Error toJsError(Napi::Env env, const std::exception_ptr& failure) {
  const auto coded = [env](const char* code, const char* message) {
    Napi::Error error = Napi::Error::New(env, message);
    error.Set("code", code);
    return error;
  };
  try {
    std::rethrow_exception(failure);
  } catch (const Napi::Error& error) {
    return error;
  } catch (const Error& error) {
    return coded(error.code, error.what());
  } catch (const std::bad_alloc&) {
    return coded("OUT_OF_MEMORY", "the addon ran out of host memory");
  } catch (const std::exception& error) {
    return coded("DRIVER_FAULT", error.what());
  } catch (...) {
    return coded("DRIVER_FAULT", "the driver threw an exception");
  }
}

/** A JavaScript function from which no C++ exception escapes. */
template <class Body>
Napi::Function jsFunction(Napi::Env env, Body body) {
  return Napi::Function::New(env, [body](const Napi::CallbackInfo& info) -> Napi::Value {
    try {
      return body(info);
    } catch (...) {
      throw toJsError(info.Env(), std::current_exception());
    }
  });
}

inline uint64_t wholeNumber(const Napi::Value& value, uint64_t max = uint64_t{1} << 53) {
  require(value.IsNumber(), "an argument is not a number");
  return wholeNumber(value.As<Napi::Number>().DoubleValue(), max);
}

inline bool isTrue(const Napi::Value& value) { return value.IsBoolean() && value.As<Napi::Boolean>().Value(); }

/** The elements of a typed array. They are valid only until JavaScript next runs, which could detach them. */
template <class Element>
std::span<Element> elements(const Napi::Value& value, napi_typedarray_type expected) {
  napi_typedarray_type type;
  size_t length;
  void* data;
  const napi_status status = napi_get_typedarray_info(value.Env(), value, &type, &length, &data, nullptr, nullptr);
  require(status == napi_ok && type == expected, "an argument is not the expected typed array");
  return {static_cast<Element*>(data), length};
}

}  // namespace vrdx
