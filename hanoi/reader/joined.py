"""Cuts a program's sentences apart again, after a command's option has joined their lines."""

from collections import defaultdict
from itertools import pairwise

from hanoi.notation.text import Line
from hanoi.reader.pegs import USUAL_NAMES
from hanoi.reader.shapes import LONGEST_SENTENCE, bare, kind


def unjoined(line: Line) -> list[Line]:
    """Some word comes at even intervals, and that interval is the length of a sentence."""
    words = line.words
    if not (beats := _even_beats(words)):
        return [line]
    size, within = beats.step, set(words[beats[0] : beats[-1]])

    def strangeness(place: int, twin: int) -> int:
        word, other = words[place] if 0 <= place < len(words) else "", words[twin % len(words)]
        if not word.isalnum() or not other.isalnum():
            return 2 * (word.isalnum() or other.isalnum())
        return 2 if kind(word) != kind(other) else word.isalpha() and word not in within

    def misfit(first: int) -> tuple[int, bool]:
        """A wrong cut takes strange words into the first sentence or the last."""
        last = first + size * (len(beats) - 1)
        ends = [(first + n, first + n + size) for n in range(size)]
        ends += [(last + n, last + n - size) for n in range(size)]
        opening = first + size + (not words[first + size].isalnum())
        opens_with_a_slot = len(set(words[opening : last + 2 : size])) > 1
        return sum(strangeness(*each) for each in ends), opens_with_a_slot

    first = min(range(beats[0] - size + 1, beats[0] + 1), key=misfit)
    cuts = [0, *(max(0, first + size * each) for each in range(len(beats) + 1)), len(words)]
    pieces = (bare(words[start:end]) for start, end in pairwise(cuts))
    return [line._replace(text=" ".join(piece), words=piece) for piece in pieces if piece]


def _even_beats(words: tuple[str, ...]) -> range | None:
    """The places of the commonest word that is evenly spaced and no peg."""
    places = defaultdict(list)
    for place, word in enumerate(words):
        places[word].append(place)
    even = [
        beats
        for word, at in places.items()
        if len(at) > 1 and 2 < at[1] - at[0] <= LONGEST_SENTENCE and word not in USUAL_NAMES
        if at == list(beats := range(at[0], at[-1] + 1, at[1] - at[0]))
    ]
    if not (most := max(even, key=len, default=None)):
        return None
    # That word may come twice in each sentence.
    halved = (
        each for each in even if each.step == 2 * most.step and 2 * len(each) >= len(most) > 4
    )
    return next(halved, most)
