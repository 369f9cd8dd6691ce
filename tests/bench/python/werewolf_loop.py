"""One small question, 500 times: werewolf_loop.py [PROGRAM]"""
import sys

if len(sys.argv) > 1:
    import subprocess

    for _ in range(500):
        subprocess.run([sys.argv[1], "werewolf", "--players", "6", "--json"], capture_output=True, check=True)
else:
    import oddsmith

    for _ in range(500):
        assert oddsmith.werewolf(players=6).outcomes
