from random import Random

from hanoi.attempt import Attempt
from hanoi.dealing import dealer
from hanoi.play.game import Game
from hanoi.play.ideas import Theme
from hanoi.play.review import review
from hanoi.rules import CLASSIC
from tests import reference_piles as reference
from tests.hanoi.support import puzzle
from tests.reference_piles import name, piles_of


def played(dealt, hops):
    game = Game.begin(dealt)
    attempts = [Attempt(*map("ABCD".index, hop)) for hop in hops]
    return review(dealt, [game.last, *game.play(attempts)])


def is_true(lesson, key, goal):
    idea, here = lesson.idea, piles_of(lesson.position)
    disc, peg = str(idea.disc), "ABCD"[idea.peg]
    routes = list(reference.every_shortest(key, here, goal))
    stops = [[target for moved, target in route if moved == disc] for route in routes]
    is_home = any(
        disc in map(name, pile[:height]) and pile[:height] == wanted[:height]
        for pile, wanted in zip(here, goal, strict=True)
        for height in range(1, 9)
    )
    openings = {route[0] for route in routes}
    match idea.theme:
        case Theme.TWICE:
            return min(map(len, stops)) == 2 and any(len(s) == 2 and s[0] == peg for s in stops)
        case Theme.STEP_ASIDE:
            return is_home and all(stops)
        case Theme.STAY:
            return is_home and not all(stops)
        case Theme.GO_HOME:
            return any(
                route[0] == (disc, peg) and s == [peg]
                for route, s in zip(routes, stops, strict=True)
            )
        case Theme.PARK:
            return (disc, peg) in openings and (disc, "ABCD"[idea.instead_of]) not in openings
    return (disc, peg) in openings


def test_every_named_idea_is_true_of_its_puzzle():
    random, themes = Random(1), set()
    for rules, discs in [(CLASSIC, 4), *dealer.THOUGHTFUL.items()] * 30:
        dealt = dealer.deal(rules, discs, range(4, 12), lambda _: 0, random).puzzle
        key, here, goal, hops = rules.key, piles_of(dealt.start), piles_of(dealt.goal), []
        to_go = reference.distances_to(key, goal)
        while here != goal and len(hops) < 10:
            is_careless = random.random() < 0.3
            options = (
                reference.moves(key, here) if is_careless else reference.closer(key, here, to_go)
            )
            hop, here = random.choice(sorted(options.items()))
            hops.append(hop)
        if lesson := played(dealt, hops).lesson:
            assert is_true(lesson, key, goal), (dealt, hops, lesson)
            assert lesson.better.arrow[::4] in reference.closer(
                key, piles_of(lesson.position), to_go
            )
            themes.add(lesson.idea.theme)
    assert themes == set(Theme)


def test_the_textbook_way_is_told_that_the_largest_disc_moves_twice():
    lesson = played(puzzle("ABB", "BAA"), ["BA", "BC", "AC", "AB", "CB", "CA", "BA"]).lesson
    assert (lesson.number, str(lesson.idea)) == (1, "Disc 3 has to move twice: by way of C.")
