"""Rewrites a user's function so that it can stop before a draw, and go on later from a copy of its variables.

The passes run in this order, on a copy of its syntax tree:

    output      drops what is only printed
    ordering    keeps a list sorted where nothing can tell its order
    counting    seals counters, logs and texts, which stay out of the state until something looks at them
    flatten     gives each call that may draw a statement of its own, with `outlining` for comprehensions
    liveness    finds the variables that each stop must keep
    emit        writes the code that leaves at a stop, and finds its way back there
    looking     turns a face-down card up before anything can mistake it for another object

`routines` runs them. A name such as `<call>` is a helper of the machine, and one such as `%3` a temporary.
"""
