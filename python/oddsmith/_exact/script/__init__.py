"""`oddsmith exact FILE.py`: a script that runs its own trials.

    file       runs it as the main program, silenced
    loops      finds in its source the loops that may be the one of trials
    scouting   runs it unchanged until one of those draws
    rewriting  makes a function of it, in which that loop goes on for ever and stops between trials
    long_run   reads the tallies off the states between trials
    solve      puts these together
"""
