// The forms of a check and a cross-check.
#pragma once

#include <string>

#include "api/ask/result.hpp"
#include "api/forms/document.hpp"
#include "api/forms/printer.hpp"

namespace oddsmith::api {

inline const char* verdict_word(bool consistent) { return consistent ? "consistent" : "inconsistent"; }

// A row's setting on an axis of a sweep, as text.
std::string setting_of(const Verdict& row, const Option* axis);

// "a simulation with seed 0 is consistent with these rules: 1000 trials, p = 0.42 (alpha 0.001)".
std::string headline_of(const CrossCheck& cross_check);

// As part of an answer.
void describe(Document& document, const CrossCheck& cross_check);
void write_text(Printer& printer, const CrossCheck& cross_check);

void write_text(Printer& printer, const Check& check);

// Says that the counts shown for these outcomes were not in the data.
std::string inference_text(const std::vector<std::string>& outcomes);

}  // namespace oddsmith::api
