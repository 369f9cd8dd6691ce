"""Small random simulators, and their odds by plain enumeration of the unchanged code's draws.

    python3 random_programs.py FIRST_SEED COUNT     holds oddsmith.exact against that
"""
import contextlib
import io
import linecache
import random
import sys
from collections import Counter
from fractions import Fraction

from support import import_package

PREAMBLE = '''
import random
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
import copy, itertools

G = 1
GN = 0
GL = [1, 2]
GLOG = []
GD = {"x": 0, "y": 1}
GC = Counter()

class Oops(Exception):
    pass

class Guard:
    def __init__(self, items):
        self.items = items
    def __enter__(self):
        self.items.append(7)
        return len(self.items)
    def __exit__(self, kind, error, trace):
        self.items.pop()
        return kind is Oops

@dataclass
class Base:
    hp: int
    hits: int = 0
    def roll(self):
        return random.randint(0, 1) + self.hp % 2

class Unit(Base):
    made = 0
    def __init__(self, hp):
        super().__init__(hp if hp else random.randint(1, 2))
        self.__bag = []
        Unit.made += 1
    @property
    def luck(self):
        return random.choice([0, 0, 1])
    def strike(self, other):
        self.hits += 1
        self.__bag.append(other.hp)
        other.hp -= super().roll()
        return len(self.__bag)

GO = Base(2)

def coin():
    return random.randint(0, 1)

def pair(k):
    return sorted(random.randint(1, 2) for _ in range(k % 3))

def descend(k):
    return 0 if k <= 0 or coin() else 1 + descend(k - 1)

def counting():
    global GN
    GN += 1
    return coin() + G

def pick(items):
    return random.choice(items)

def renew(holder):
    holder[:] = list(holder)
    return coin()

def rebind():
    global GL
    GL = list(GL)
    return coin()

def rolls(k):
    for i in range(k):
        got = yield random.randint(0, 1) + i
    return k

def risky():
    if random.random() < 0.25:
        raise Oops
    return 1
'''

START = '''
def main():
    global G, GN, GL
    a, b, n, m = 0, 1, 0, 0
    xs, log = [1, 0, 2], []
    ys = {ys}
    o = Unit(2)
    p = {p}
    tally = {tally}
    deck = {deck}
    hand, u, text = [], None, ""
    it = {it}
    def bump(k):
        nonlocal {shared}
        {shared} += k
        return coin()
'''

DRAWS = """random.randint(0, 2)|random.randrange(2)|coin()|random.choice(xs)|pick(ys)|counting()|descend(2)
o.roll()|o.luck|o.strike(p)|risky()|bump(1)|int(random.random() * 2)|(random.random() < 0.25)|sum(pair(2))
renew(xs)|rebind()|max(random.randint(0, 1), random.randint(0, 1))|sum(coin() for _ in range(2))
any(coin() for _ in range(2))|next(it, 5)|random.choices([0, 1, 3], [1, 2, 1])[0]
sum(random.choices([0, 1], k=5))|sum(random.sample(deck, 2)) % 3|Unit(0).hp|len([x for x in xs if coin()])
min(x + coin() for x in (0, 1))|sorted(xs, key=lambda x: coin())[0]|(c := coin())
{{x: coin() for x in (1, 2)}}[1]|(random.uniform(0, 4) >= 1)|pick([o, p]).hp|(lambda: coin() + a)()
deck.pop()"""
VALUES = """0|1|2|a|b|G|len(xs)|xs[0]|ys[-1]|o.hp|p.hp|GO.hp|GD["y"]|len(GL)|sum(GL)|hand.count(1)
(2 in hand)|deck[0]|(o is p)|(xs is ys)|(ys is GL)|Unit.made|sum(hand)|max(deck)|(deck[-1] == 1)
(deck[1] > 0)|a|b|len(deck)|sorted(hand + [1])[0]"""
RARE_VALUES = """n|m|len(log)|GN|o.hits|tally[1]|len(GLOG)|c|len(text)|GD["x"]|GC[0]|sum(log)|len(tally)
(type(n) is int)|(u is not None and u < 0.25)|(u is not None and u >= 0.5)|(type(deck[0]) is int)
(deck[0] is None)|len(str(m))"""
SIMPLE = """a = {e}|b = {e}|a += {e}|a, b = b, {e}|c = {e}|n += 1|n += {e}|m -= {e}|m += n|n = 0
n, m = m, n|m = m + {e}|G = {e} % 3|GN += {e}|xs.append({e} % 3)|ys[{e} % 2] += 1|xs[0] = {e}|ys = xs
ys = xs[:]|xs.reverse()|ys.pop()|GL.append({e})|p = o|ys = GL|log.append({e})|GLOG.append(f"{{n}} {{a}}")
o.hp -= {e}|p.hits += 1|GO.hp += {e}|GD["x"] += {e}|GD["y"] = {e}|GC[{e}] += 1|tally[{e} % 2] += 1
tally[1] = tally.get(1, 0) + 1|print(n, {e}, log)|print(f"{{m}} {{len(log)}}", sum(xs))|text += f"{{n}}"
random.shuffle(deck)|random.shuffle(deck)|hand.append(deck.pop())|hand = deck[:2]|deck += hand
random.shuffle(xs)|hand.sort()|u = random.random()|p = copy.deepcopy(o)|del c|deck.remove(1)
assert {e} != 2|a = {e} if {e} else {e}|b = {e} and {e} or {e}
z = [random.randint(1, 2) for _ in range(3)]; z.sort(); a = z[1]
w = [coin() for _ in range(3)]; b = sum(w) + w[0]"""
RESULTS = """a|n|m|n + a|(a, n)|2 * n - m|(n, m)|xs|len(log)|GN|(b, o.hits)|tally[1]|tally|o.hp|hand|n / 2
{e}|GL|GO|{e} > 0|(n if a else 0)|{{"a": a, "n": n}}|len(GLOG) + b|GD|GC[1]|p.hits + GD["x"]
(a, b, G, xs, ys, o.hp, p.hp)|deck[:2]"""


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.draws = self.random.randint(3, 7)

    def one_of(self, options):
        return self.random.choice(options.replace("\n", "|").split("|"))

    def filled(self, template):
        while "{e}" in template:
            template = template.replace("{e}", self.expression().replace("{", "{{").replace("}", "}}"), 1)
        return template.format()

    def expression(self, depth=0):
        roll = self.random.random()
        if roll < 0.2 and depth < 2:
            return f"({self.expression(depth + 1)} {self.one_of('+|-|*|<|==')} {self.expression(depth + 1)})"
        if roll < 0.6 and self.draws > 0:
            self.draws -= 1
            return self.one_of(DRAWS).format()
        return self.one_of(RARE_VALUES if roll > 0.94 else VALUES)

    def block(self, depth, in_loop, least=1):
        lines = [line for _ in range(self.random.randint(least, least + 2))
                 for line in self.statement(depth, in_loop)]
        return ["    " + line for line in lines]

    def statement(self, depth, in_loop):
        roll = self.random.random()
        if depth > 2 or roll < 0.6:
            return [self.filled(self.one_of(SIMPLE))]
        if roll < 0.68:
            jump = self.one_of("return " + self.one_of(RESULTS) + "|raise Oops"
                               + "|break|continue" * 2 * in_loop)
            return [self.filled("if {e}:"), "    " + self.filled(jump)]
        head = self.filled(self.one_of(
            "if {e}:|if {e}:|for _ in range(2):|for b in range({e} % 3):|for i, c in enumerate(ys):|for c in "
            "xs:|"
            "for c in rolls(2):|for key, c in GD.items():|for c in hand:|while fuel and {e}:|try:|with "
            "Guard(xs) as c:"))
        is_loop = head.startswith(("for", "while"))
        fuel = ["    fuel -= 1", "    if fuel < 0: return 'spent'"] * is_loop
        lines = [head, *fuel, *self.block(depth + 1, in_loop or is_loop)]
        if head == "try:":
            handler = self.one_of(
                "except Oops:|except (IndexError, NameError):|except:|finally:|except Exception as error:")
            return [*lines, handler, *self.block(depth + 1, in_loop)]
        has_else = not head.startswith("with") and self.random.random() < 0.3
        return lines + (["else:", *self.block(depth + 1, in_loop)] if has_else else [])

    def program(self):
        start = START.format(ys=self.one_of("xs|[2, 1]|GL"), p=self.one_of("o|Unit(3)|Unit(2)"),
                             shared=self.one_of("b|m"),
                             tally=self.one_of("Counter()|defaultdict(int)|{0: 0, 1: 0}"),
                             deck=self.one_of("[0, 1, 1, 2, 2]|[1, 1, 1, 0, 0]|[0, 1, 2, 3]"),
                             it=self.one_of("rolls(2)|iter(xs)|itertools.cycle([0, 1])|(coin() for _ in xs)"))
        body = ["try:", *self.block(0, False, 4), "    return " + self.filled(self.one_of(RESULTS)),
                "except (Oops, LookupError, ValueError, NameError, AssertionError, TypeError) as problem:",
                "    return 'NameError' if isinstance(problem, NameError) else type(problem).__name__"]
        return PREAMBLE + start + "    fuel = 4\n" + "".join(f"    {line}\n" for line in body)


class Odometer:
    """Stands in for `random`, and goes through every way in which the draws can fall."""

    def __init__(self):
        self.path, self.at = [], 0

    def randrange(self, size):
        if self.at == len(self.path):
            self.path.append([0, size])
        self.at += 1
        return self.path[self.at - 1][0]

    def advance(self):
        while self.path and self.path[-1][0] + 1 == self.path[-1][1]:
            self.path.pop()
        if self.path:
            self.path[-1][0] += 1
        self.at = 0
        return bool(self.path)

    def randint(self, low, high):
        return low + self.randrange(high - low + 1)

    def random(self):
        """The programs only cut it at quarters."""
        return (2 * self.randrange(4) + 1) / 8

    def uniform(self, low, high):
        return low + (high - low) * self.random()

    def choice(self, items):
        return items[self.randrange(len(items)) if items else 0]

    def choices(self, items, weights=None, k=1):
        spread = [item for item, weight in zip(items, weights or [1] * len(items)) for _ in range(weight)]
        return [self.choice(spread) for _ in range(k)]

    def sample(self, items, k):
        left = list(items)
        if k > len(left):
            raise ValueError
        return [left.pop(self.randrange(len(left))) for _ in range(k)]

    def shuffle(self, items):
        items[:] = self.sample(items, len(items))


def spelt(result):
    if isinstance(result, dict):
        return "dict", tuple(sorted((key, spelt(value)) for key, value in result.items() if value != 0))
    if isinstance(result, (list, tuple)):
        return tuple(map(spelt, result))
    return ("object", result.hp, result.hits) if hasattr(result, "hp") else result


def enumerated(source, most_paths):
    """None if there are more paths."""
    namespace, odometer, odds = {"__name__": __name__}, Odometer(), Counter()
    exec(source.replace("import random\n", "\n"), namespace)
    fresh = compile(PREAMBLE[PREAMBLE.index("G = 1"):PREAMBLE.index("class Oops")]
                    + "GO = Base(2); Unit.made = 0", "", "exec")
    namespace["random"] = odometer
    for _ in range(most_paths):
        exec(fresh, namespace)
        with contextlib.redirect_stdout(io.StringIO()):
            result = spelt(namespace["main"]())
        paths = 1
        for _, size in odometer.path:
            paths *= size
        odds[result] += Fraction(1, paths)
        if not odometer.advance():
            return dict(odds)
    return None


def defined(source, name="cell"):
    """The namespace of source that has no file, as a notebook's has none."""
    file = f"<{name}-{abs(hash(source))}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    namespace = {"__name__": "__main__"}
    exec(compile(source, file, "exec"), namespace)
    return namespace


def compared(oddsmith, seed, most_paths=3000):
    """What exact() and enumeration give, or None for a program that is too large."""
    source = Writer(seed).program()
    expected = enumerated(source, most_paths)
    if expected is None:
        return None
    namespace, found = defined(source), Counter()
    answer = oddsmith.exact(namespace["main"])
    if all(isinstance(result, (int, float)) for result in expected):
        some = min(expected)
        assert answer.mean() == sum(Fraction(result) * chance for result, chance in expected.items())
        assert answer.variance() + answer.mean()**2 == sum(Fraction(r)**2 * chance
                                                           for r, chance in expected.items())
        assert answer.at_most(some) == answer[some] == expected[some]
    for result, chance in answer.items():
        found[spelt(result)] += chance
    state = [namespace[name]
             for name in ("G", "GN", "GL", "GLOG", "GD", "GC")] + [namespace["GO"].hp, namespace["Unit"].made]
    assert state == [1, 0, [1, 2], [], {"x": 0, "y": 1}, {}, 2, 0], state
    return dict(found), expected


if __name__ == "__main__":
    package, verdicts = import_package(), Counter()
    for number in range(int(sys.argv[1]), int(sys.argv[1]) + int(sys.argv[2])):
        try:
            both = compared(package, number)
            verdict = "too large" if both is None else "held" if both[0] == both[1] else "wrong"
        except Exception as error:
            both, verdict = repr(error), "failed"
        verdicts[verdict] += 1
        if verdict in ("wrong", "failed"):
            print(number, verdict, str(both)[:300])
    print(dict(verdicts))
