"""Cuts a program's sentences apart again, after a command's option has joined their lines."""

from collections import defaultdict
from itertools import pairwise

from hanoi.notation.text import Line
from hanoi.reader.pegs import USUAL_NAMES
from hanoi.reader.shapes import LONGEST_SENTENCE, kind, trimmed


def unjoined(line: Line) -> list[Line]:
    """Cuts a line into sentences, whose length is the interval at which some word recurs."""
    words = line.words
    if not (repeats := _regular_places(words)):
        return [line]
    size, within = repeats.step, set(words[repeats[0] : repeats[-1]])

    def strangeness(place: int, twin: int) -> int:
        word, other = words[place] if 0 <= place < len(words) else "", words[twin % len(words)]
        if not word.isalnum() or not other.isalnum():
            return 2 * (word.isalnum() or other.isalnum())
        return 2 if kind(word) != kind(other) else word.isalpha() and word not in within

    def misfit(first: int) -> tuple[int, bool]:
        """Sort key for where to cut: how unlike the others it leaves the first and last piece."""
        last = first + size * (len(repeats) - 1)
        ends = [(first + n, first + n + size) for n in range(size)]
        ends += [(last + n, last + n - size) for n in range(size)]
        opening = first + size + (not words[first + size].isalnum())
        opens_with_a_slot = len(set(words[opening : last + 2 : size])) > 1
        return sum(strangeness(*each) for each in ends), opens_with_a_slot

    first = min(range(repeats[0] - size + 1, repeats[0] + 1), key=misfit)
    cuts = [0, *(max(0, first + size * each) for each in range(len(repeats) + 1)), len(words)]
    pieces = (trimmed(words[start:end]) for start, end in pairwise(cuts))
    return [line._replace(text=" ".join(piece), words=piece) for piece in pieces if piece]


def _regular_places(words: tuple[str, ...]) -> range | None:
    """The places of the commonest word that recurs at even intervals and isn't a peg's name."""
    places = defaultdict(list)
    for place, word in enumerate(words):
        places[word].append(place)
    even = [
        repeats
        for word, at in places.items()
        if len(at) > (1 if word.isalnum() else 2) and 2 < at[1] - at[0] <= LONGEST_SENTENCE
        if word not in USUAL_NAMES and not word.isdigit()
        if at == list(repeats := range(at[0], at[-1] + 1, at[1] - at[0]))
    ]
    if not (most := max(even, key=len, default=None)):
        return None
    # That word may come twice in each sentence.
    halved = (n for n in even if n.step == 2 * most.step and 2 * len(n) >= len(most) > 4)
    return next(halved, most)
