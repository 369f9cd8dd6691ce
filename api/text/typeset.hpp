// Laying out text for a terminal.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace oddsmith::api {

// With control codes and bytes that are not UTF-8 spelt out, so that a user's names cannot steer a terminal.
std::string printable(std::string_view text);

std::size_t display_width(std::string_view text);

// Cut to this width, with an ellipsis where something is missing.
std::string shortened(std::string_view text, std::size_t width);

std::vector<std::string> wrap(std::string_view text, std::size_t width);

enum class Align { left, right };

std::string padded(std::string_view text, std::size_t width, Align align = Align::left);

// Indented lines with the cells in columns, three spaces apart. Columns without an alignment go left.
std::vector<std::string> in_columns(const std::vector<std::vector<std::string>>& rows,
                                    const std::vector<Align>& alignments = {});

// "wolves win" for wolves_win.
std::string spaced(std::string_view name);

// "a, b and c".
std::string listed(const std::vector<std::string>& items);

// "1 wolf", "2 wolves".
std::string counted(long long count, std::string_view one, std::string_view many);

}  // namespace oddsmith::api
