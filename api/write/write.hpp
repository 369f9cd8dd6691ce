// A Result as text, JSON, CSV, Markdown or a picture.
#pragma once

#include <stop_token>
#include <string>

#include "api/ask/request.hpp"
#include "api/ask/result.hpp"
#include "api/forms/document.hpp"
#include "api/forms/presentation.hpp"

namespace oddsmith::api {

void describe(const Result& result, Document& document);

void write(const Result& result, const Presentation& presentation, Sink& sink);

inline void write_json(const Result& result, Sink& sink) { write(result, {.format = Format::json}, sink); }

// The bytes of a picture, drawn by gnuplot.
std::string draw(const Result& result, Picture picture, const std::stop_token& stop = {});

// Refuses, before any work is done, a request for something that this form would not show. `with_picture`
// says that the result is to be drawn too.
void require_showable(const Request& request, Format format, bool with_picture = false);

// What this form has no room for, and a reader should hear all the same: a cross-check's verdict beside CSV.
std::vector<Message> left_unsaid(const Result& result, Format format);

}  // namespace oddsmith::api
