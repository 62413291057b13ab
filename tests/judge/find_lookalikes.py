"""A search for look-alike islands, which rewrites assets/judge/lookalikes.txt.

It takes about ten minutes: `python -m tests.judge.find_lookalikes`.

Two short runs of cells, the twins, are written alike: (1, 11) and (11, 1), say. A pair of islands
is one trunk with either twin stuck on. The search bends the trunk until a model comes to both
twins at the same point in its order.

A plan is (numbers, joints, links). The numbers give the twins, and the joints are where the trunk
turns or forks. Each joint, then each twin's cell, has a link: an earlier point, and which of the
two Ls leads there.
"""

from functools import cache
from random import Random

from tests.judge import text_keys as keys
from tests.judge.text_keys import MODELS, confuses, in_order, seems_right
from tests.paths import ROOT

FILE = ROOT / "assets" / "judge" / "lookalikes.txt"
LEGAL_SIDE = 50
JOINTS = 8  # in a trunk
HOPELESS = 1000  # the distance of a plan whose islands are in pieces, or start in the wrong place
ROUNDS = 12  # passes over the models
TRIES = 6  # plans to start from, for one model in one round
BENDS = 500  # of each of those plans, before it is given up
POLISHES = 2000  # further bends of a plan that works
CELLS_PER_MODEL = 4  # how much an island may grow to confuse one more model
STARTS = 5  # searches for a smaller pair, for each common model
WORTH_ADDING = 0.85  # such a pair is kept if it has less than this share of the cells
SORTED_TWINS = {  # these keep to reading order
    keys.ROW_FIRST: [[(0, 1), (0, 10)], [(0, 10), (1, 0)]],
    keys.COLUMN_FIRST: [[(1, 12), (2, 0)], [(2, 1), (2, 10)]],
}
random = Random(694)


def twins(model, numbers):
    """Return the two runs of cells that this model writes alike, made from a plan's numbers."""
    if model.order == "sorted":
        return SORTED_TWINS[model.axes]
    x, y, z, before, after = numbers
    splits = (x, 10 * y + z), (int(f"{x}{y}"), z)
    between = model.text == keys.NONE_BETWEEN
    runs = [[(before, a), (b, after)] if between else [(a, b)] for a, b in splits]
    sign = -1 if model.offset == keys.TO_FIRST else 1
    way = 1 if model.axes == keys.ROW_FIRST else -1
    return [[(sign * a, sign * b)[::way] for a, b in run] for run in runs]


def any_numbers():
    """Return random numbers for a plan: three digits, and the numbers before and after them."""
    digits = random.choice((1, 1, -1, -1, 2, -2)), random.choice((1, 1, 2)), random.randrange(4)
    return *digits, random.randint(-13, 13), random.randint(-13, 13)


def nudged(cell):
    """Return a cell moved a short way in a random direction, but never above row 0."""
    (down, across), far = random.choice(keys.STEPS), random.choice((1, 1, 1, 2, 2, 3, 5))
    return max(0, cell[0] + far * down), cell[1] + far * across


def any_plan(model):
    """Return a random plan whose trunk passes near each of the twins' cells in turn."""
    for numbers in iter(any_numbers, None):
        ends = [cell for run in twins(model, numbers) for cell in run]
        if min(ends) > (0, 0) and (model.offset != keys.FROM_CORNER or box(ends)[1][0] >= 0):
            break
    hosts = dict(zip(random.sample(range(1, JOINTS + 1), len(ends)), ends, strict=True))
    joints = [nudged(hosts[min(hosts, key=lambda h: abs(h - j - 1))]) for j in range(JOINTS)]
    return numbers, joints, [(point, random.randrange(2)) for point in [*range(JOINTS), *hosts]]


def bent(plan):
    """Return a copy of a plan with one to three random changes to its joints, links or numbers."""
    numbers, joints, links = map(list, plan)
    for _ in range(random.choice((1, 1, 2, 3))):
        chance, j, i = random.random(), random.randrange(JOINTS), random.randrange(len(links))
        if chance < 0.6:
            joints[j] = nudged(joints[j])
        elif chance < 0.85:
            links[i] = random.choice((links[i][0], random.randint(0, i))), random.randrange(2)
        elif chance < 0.95:
            numbers[random.choice((3, 4))] += random.choice((-1, 1))
        else:
            numbers[:3] = any_numbers()[:3]
    return numbers, joints, links


def box(cells):
    """Return the range of rows, and the range of columns, that these cells cover."""
    return [range(min(line), max(line) + 1) for line in zip(*cells, strict=True)]


@cache
def ell(start, end, turn):
    """Return the cells of an L between two points. `turn` chooses which of the two Ls."""
    rows, columns = box([start, end])
    row, column = (start[0], end[1]) if turn else (end[0], start[1])
    return [(r, column) for r in rows] + [(row, c) for c in columns]


def islands(model, plan):
    """Return a plan's pair of islands: its trunk with one twin, and its trunk with the other."""
    numbers, joints, links = plan
    one, other = twins(model, numbers)
    points = [(0, 0), *joints, *one, *other]
    needed, trunk = set(range(JOINTS + 1, len(points))), set()
    for i in range(len(links), 0, -1):
        if i in needed:
            earlier, turn = links[i - 1]
            needed.add(earlier)
            trunk.update(ell(points[earlier], points[i], turn))
    return tuple(frozenset(trunk.difference(one, other).union(run)) for run in (one, other))


def distance(model, plan):
    """Return how far the twins are from one place in the model's order. 0 means look-alikes."""
    pair, places = islands(model, plan), []
    for cells, run in zip(pair, twins(model, plan[0]), strict=True):
        order = in_order(model, cells)
        reached = order if model.steps else keys.depth_first(cells, keys.STEPS)[0]
        if min(cells) != (0, 0) or len(reached) < len(cells):
            return HOPELESS
        places += [order.index(cell) - i for i, cell in enumerate(run)]
    (a, b), (c, d) = map(box, pair)
    overhang = -b[0] if model.offset == keys.FROM_CORNER else 0
    fit = max(map(len, (a, b, c, d))) <= LEGAL_SIDE > min(len(a) + len(c), len(b) + len(d))
    gap = max(places) - min(places) + 3 * overhang
    return gap or int(not (fit and pair[0] != pair[1] and confuses(model, pair)))


def find_plan(model, earlier):
    """Return a plan that confuses the model, or None if none is found.

    It starts from `earlier` plans too, since one for another order is often nearly right.
    """
    for attempt in range(TRIES):
        plan = random.choice(earlier) if earlier and attempt % 2 else any_plan(model)
        gap = distance(model, plan)
        for _ in range(BENDS):
            # An occasional step uphill gets out of dead ends.
            if (new := distance(model, trial := bent(plan))) <= gap + (random.random() < 0.2):
                plan, gap = trial, new
            if not gap:
                return plan
    return None


def polished(model, plan, kin):
    """Return the plan, bent to be smaller and to confuse more of the similar models in `kin`."""

    @cache
    def cost(pair):
        """Return a pair's size, less a reward for each similar model that it confuses."""
        return len(pair[0]) - CELLS_PER_MODEL * sum(confuses(other, pair) for other in kin)

    for _ in range(POLISHES):
        if not distance(model, trial := bent(plan)):
            plan = min(trial, plan, key=lambda option: cost(islands(model, option)))
    return plan


def size(pair):
    """Return a pair's number of cells and the area of its boxes, as a key for sorting."""
    return sum(map(len, pair)), sum(len(rows) * len(columns) for rows, columns in map(box, pair))


def cover(exposed):
    """Return a few pairs that between them expose every model that any pair does.

    `exposed` gives, for each pair, the set of models that it confuses.
    """
    left, chosen = set().union(*exposed.values()), []
    while left:
        chosen.append(min(exposed, key=lambda pair: (-len(exposed[pair] & left), size(pair))))
        left -= exposed[chosen[-1]]
    for pair in sorted(chosen, key=size, reverse=True):
        if exposed[pair] <= set().union(*(exposed[other] for other in chosen if other != pair)):
            chosen.remove(pair)
    return sorted(chosen, key=size)


def smaller_for_the_commonest(chosen, plans):
    """Return the chosen pairs, and smaller ones for the keys that people write most.

    A pair that exposes many models tends to be large.
    """
    for model in filter(is_common, MODELS):
        starts = filter(None, (find_plan(model, plans.get(model[:3], [])) for _ in range(STARTS)))
        options = [islands(model, polished(model, plan, [])) for plan in starts]
        best = min(size(pair)[0] for pair in chosen if confuses(model, pair))
        smallest = sorted(options, key=size)[:1]
        chosen += [pair for pair in smallest if size(pair)[0] < WORTH_ADDING * best]
    return sorted(chosen, key=size)


def is_common(model):
    """Return whether a model is one of those that people write most."""
    return (
        model.text != keys.NONE_AT_ALL
        and (model.axes, model.offset) == (keys.ROW_FIRST, keys.FROM_FIRST)
        and model.order in ("pre-order", "queue")
    )


def picture(cells):
    """Return an island as rows of "#" and ".", parted by slashes."""
    rows, columns = box(cells)
    return "/".join("".join(".#"[(r, c) in cells] for c in columns) for r in rows)


def main():
    """Search for pairs that expose every model, and write a few that suffice to the file."""
    left, plans, exposed = [model for model in MODELS if not seems_right(model)], {}, {}
    # A pair that one missing separator confuses is confused when both are missing.
    for model in [m for m in left if m.text != keys.NONE_AT_ALL or m.order == "sorted"] * ROUNDS:
        earlier = plans.setdefault(model[:3], [])
        if model in left and (plan := find_plan(model, earlier)):
            earlier.append(polished(model, plan, [m for m in left if m[:4] == model[:4]]))
            pair = islands(model, earlier[-1])
            exposed[pair] = {m for m in MODELS if confuses(m, pair)}
            left = [m for m in left if m not in exposed[pair]]
    pairs = smaller_for_the_commonest(cover(exposed), plans)
    lines = [f"{picture(one)} {picture(other)}\n" for one, other in pairs]
    FILE.write_text("".join(lines), "ascii", newline="\n")
    print(f"{len(lines)} pairs. Not exposed:", left)


if __name__ == "__main__":
    main()
