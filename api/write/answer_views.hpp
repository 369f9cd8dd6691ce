// The forms of one answer, which tables use too.
#pragma once

#include "api/ask/result.hpp"
#include "api/forms/document.hpp"
#include "api/forms/printer.hpp"

namespace oddsmith::api {

// The members "outcomes" and "expectations".
void write_quantities(Document& document, const Answer& answer);

// An answer's members, from "parameters" on.
void write_answer(Document& document, const Setup& setup, const Report& report);

void write_text(Printer& printer, const Solved& solved);

// Whether the two are the players' strategies at one state, and the same. They are then shown once.
inline bool play_alike(const Strategy& a, const Strategy& b) {
  return a.state == b.state && !a.player.empty() && a.player != b.player && a.moves == b.moves;
}

}  // namespace oddsmith::api
