// Takes the place of MiniCard's parser of command lines, which needs zlib. Every option keeps its default.

#pragma once

struct Range {
  template <class... Limits> Range(Limits...) {}
};

template <class Value> struct Option {
  Value value;
  Option(const char*, const char*, const char*, Value value, Range = {}) : value(value) {}
  operator Value() const { return value; }
};

using IntRange = Range;
using DoubleRange = Range;
using IntOption = Option<int>;
using DoubleOption = Option<double>;
using BoolOption = Option<bool>;
