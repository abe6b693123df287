"""Words that give a written question's answer away. Model-labelled, apart from the bank's marks.

A question that isn't here is given away by its right answer, as it is worded.
"""

import re

TELLS = {
    "legend.inventor": "Lucas",
    "legend.city": "Paris",
    "legend.claus": "d'Amiens",
    "legend.college": "Saint-Louis",
    "legend.name": "Indochina",
    "legend.toy-discs": "eight wooden",
    "legend.mandarin": "Fer-Fer",
    "legend.golconda": "Golconda",
    "legend.dome": "centre of the world",
    "legend.parville": "Parville",
    "legend.needles": "needles are diamond|diamond needles",
    "legend.bee": r"\bbee\b",
    "legend.gold-discs": r"\b64[ -](?:golden )?disc|all 64|priests' task",
    "legend.ending": "world goes|world ends",
    "legend.age": "followed the toy|advertising from the start|with Lucas's toy|leaflet.*64 discs",
    "legend.leaflet-time": "585 billion|five billion",
    "legend.universe": "42 times",
    "numbers.mersenne-name": "Mersenne",
    "numbers.binary": "ones in binary|them all to ones",
    "numbers.prime-exponent": "has to be prime",
    "numbers.mersenne-mistakes": "five wrong",
    "numbers.euler": "Euler",
    "numbers.chessboard": "2\\^63 grains",
    "numbers.byte": "byte stops",
    "numbers.knockout": "63 games",
    "patterns.zeros": "zeros at its end|final zeros",
    "patterns.positions": "3ⁿ(?! −)",
    "patterns.sierpinski": "Sierpinski|nested triangles",
    "patterns.pascal-map": "nested triangles|map of (?:all|the puzzle's) positions",
    "patterns.round-trip": "exactly one, however",
    "patterns.frame-stewart": "Bousch proved|finally proved",
    "culture.london": "Tower of London",
    "culture.emacs": "Emacs",
}


def gives_away(text, question):
    """`question` is a written one."""
    right = question.answers[question.correct]
    tell = TELLS.get(question.key, rf"(?<![\w,^]){re.escape(right)}(?![\w]|,\d)")
    return bool(re.search(tell, text, re.IGNORECASE))
