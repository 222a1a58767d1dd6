// Settings and results cross by name: as the attributes of a named tuple, and as a dict that a stub types.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "bindings/area.hpp"

namespace raphson::bindings {

template <std::size_t kSize>
struct Literal {
  constexpr Literal(const char (&characters)[kSize]) { std::copy_n(characters, kSize, text); }  // NOLINT

  char text[kSize];
};

// The name as an interned string, which Python looks up several times faster.
template <Literal kName>
py::handle operator""_key() {
  static const py::handle key = PyUnicode_InternFromString(kName.text);
  return key;
}

struct Entry {
  template <class Value>
  Entry(py::handle key, Value&& value)
      : key(key), value(py::detail::object_or_cast(std::forward<Value>(value))) {}

  py::handle key;
  py::object value;
};

inline py::dict record(std::initializer_list<Entry> entries) {
  py::dict fields;
  for (const Entry& entry : entries) fields[entry.key] = entry.value;
  return fields;
}

}  // namespace raphson::bindings
