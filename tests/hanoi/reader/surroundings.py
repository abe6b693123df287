"""What programs and chat assistants put around a solution. All of it is model-written."""

import json

from tests.hanoi.reader.formats import BOARDS, printed

ABOVE = [
    [],
    ["Tower of Hanoi", "=" * 14],
    ["Enter the number of disks: {n}"],
    ["Solving {n} disks from A to C using B"],
    ["Move the tower from A to C"],
    ["Each move is written like this:", "A -> B", "Here is the solution:"],
    ["The largest disk has to go from A to C, so the rest wait on B."],
    ["A move such as [1, 0, 2] takes disk 1 from peg 0 to peg 2.", ""],
    ["**Plan**", "Move disk {n} from A to C", "But that needs room, so in full:"],
]
BELOW = [
    [],
    ["Total moves: {count}"],
    ["{count}", "elapsed 0.002 s"],
    ["Each move [disk, from, to] is legal, as in [1,0,1]."],
    ["For example, this one is the key step:", "Move disk {n} from A to C"],
    ["Final state: [[], [], {tower}]"],
    ["Process finished with exit code 0"],
]
STATES = [
    *BOARDS,
    lambda piles: [f"   State: {piles}"],
    lambda piles: ["/".join("".join(map(str, pile)) for pile in piles)],
    lambda piles: ["A={} B={} C={}".format(*piles)],
    lambda piles: [f"(A: {piles[0]}, B: {piles[1]}, C: {piles[2]})"],
    lambda piles: [f"{n} : {' '.join(map(str, p))}" for n, p in zip("LMR", piles, strict=True)],
]


def positions(moves, discs):
    """The piles after each move. A move from an empty peg changes nothing."""
    piles = {"A": list(range(discs, 0, -1)), "B": [], "C": []}
    for _, source, target in moves:
        if piles[source]:
            piles[target].append(piles[source].pop())
        yield [list(pile) for pile in piles.values()]


def as_list(moves, per_line):
    triples = [json.dumps([disc, "ABC".index(a), "ABC".index(b)]) for disc, a, b in moves]
    rows = (", ".join(triples[at : at + per_line]) for at in range(0, len(triples), per_line))
    return "moves = [" + ",\n    ".join(rows) + "]"


def surrounded(rng, sentence, names, moves, discs):
    lines, draw = printed(sentence, moves, names), rng.choice(STATES)
    states = map(draw, positions(moves, discs))
    match rng.choice(["plain", "plain", "between", "beside", "reworded", "stages"]):
        case "between":
            lines = ["\n".join([line, *state]) for line, state in zip(lines, states, strict=True)]
        case "beside":
            gap = rng.choice(["  ", " | ", " → ", "\t", ", "])
            lines = [
                line + gap + " ".join(state) for line, state in zip(lines, states, strict=True)
            ]
        case "reworded":
            at = rng.choice([0, -1, len(lines) // 2])
            aside = "At this point we simply carry disk {} over from {} to {}, as planned."
            lines[at] = aside.format(*moves[at])
        case "stages":
            lines.insert(len(lines) // 2, "Now the largest one is free to move:")
    again = rng.choice(
        [
            *[[]] * 4,
            ["", *lines],
            ["Once more, in full:", *lines],
            ["```", as_list(moves, rng.choice([2, 4, 99])), "```"],
            ["", as_list(moves, rng.choice([3, 99]))],
            ["As a table:", "from,to", *printed("{A},{B}", moves)],
        ]
    )
    facts = {"n": discs, "count": len(moves), "tower": list(range(discs, 0, -1))}
    above, below = ([line.format(**facts) for line in rng.choice(each)] for each in (ABOVE, BELOW))
    return "\n".join([*above, *lines, *again, *below])


def broken(rng, moves):
    """The moves with one fault in their pegs, so that they solve no tower."""
    moves = list(moves)
    at = rng.randrange(len(moves))
    disc, source, target = moves[at]
    [third] = set("ABC") - {source, target}
    if at and rng.random() < 0.2:
        moves[at - 1], moves[at] = moves[at], moves[at - 1]
        return moves
    hops = [(source, third), (third, target), (target, source)]
    moves[at : at + 1] = rng.choice([[], [], [moves[at]] * 2, *([(disc, *hop)] for hop in hops)])
    return moves
