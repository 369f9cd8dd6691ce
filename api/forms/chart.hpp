#pragma once

#include <string>
#include <vector>

namespace oddsmith::api {

struct Series {
  std::string name;
  std::vector<double> values;          // one for each category; NaN where there is none
  std::vector<std::string> remarks{};  // written at each value, if there are any
};

// A picture, in terms that know nothing of the program that draws it. All its strings are plain text.
struct Chart {
  enum class Shape { bars, lines, heat_map, choices };

  Shape shape = Shape::bars;
  std::string title;
  std::string category_label;  // the horizontal axis
  std::string value_label;
  std::string series_label;  // heads the key, or is a heat map's vertical axis, where each series is a row
  std::vector<std::string> categories;
  std::vector<double> positions;  // of the categories, rising, where the horizontal axis is to scale
  bool round_tics = false;        // it is then marked at round numbers, and not at each category
  std::vector<Series> series;
  bool probabilities = true;  // shown as percentages
  // A chart of choices is laid out as a heat map, and each value is a position among these.
  std::vector<std::string> choices{};
};

}  // namespace oddsmith::api
