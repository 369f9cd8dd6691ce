"""A tennis serve: bold or safe, with a second try after a fault."""
import oddsmith

# The chances that a serve wins the point, loses it, or is a fault.
SERVES = {"bold": ("45%", "15%", "40%"), "safe": ("50%", "40%", "10%")}


def node(state: tuple[int, str]) -> oddsmith.Node:
    faults, stage = state
    if stage == "won":
        return oddsmith.outcome("win", payoff=1)
    if stage == "lost" or faults == 2:
        return oddsmith.outcome("loss")
    if stage == "ready":
        return oddsmith.maximize({serve: (faults, serve) for serve in SERVES})
    after = [(faults, "won"), (faults, "lost"), (faults + 1, "ready")]
    return oddsmith.chance(zip(SERVES[stage], after), {"serves": 1})


print(oddsmith.solve((0, "ready"), node).outcomes["win"])
