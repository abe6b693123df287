from hanoi import Position, Puzzle
from hanoi.rules import VARIANTS


def position(letters, pegs=3):
    return Position.from_pegs([ord(letter) - 65 for letter in letters], pegs)


def puzzle(start, goal, variant="classic"):
    rules = VARIANTS[variant]
    return Puzzle(rules, position(start, rules.pegs), position(goal, rules.pegs))


def lettered(moves):
    return [(disc, chr(65 + source), chr(65 + target)) for disc, source, target in moves]
