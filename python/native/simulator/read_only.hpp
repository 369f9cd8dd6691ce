#pragma once

namespace oddsmith::python {

// From now on the kernel lets this thread, and those that it starts, make, change and delete no file. That
// stops a library which opens its own. It takes Linux's Landlock, and without that it does nothing.
void forbid_writing();

}  // namespace oddsmith::python
