"""What the reader of moves tells people: why it refuses a text, and how it read one."""

from hanoi.language.formats import file_size, quoted
from hanoi.language.text import tr, trn, verbatim

NOT_PLAIN_TEXT = tr("That file isn't plain text. Save the moves as a .txt or .csv file.")
NO_MOVES = tr("There are no moves in that.")
HIDDEN_BY_A_COMMENT = tr("Line 1: a comment hides the rest of it. Send it as a file instead.")
DOUBTFUL_DISCS = tr(
    "Each move has a number that could be its disc, but is mostly not the disc that moves. "
    "Correct it, leave it out, or write “disc” before it."
)

PEGS_BY_LETTER = tr("Pegs were read by letter.")
NUMBERS_AS_DISCS = tr("Numbers were read as discs.")
# Translators: the numbers count the moves, as in a numbered list.
NUMBERS_AS_STEPS = tr("Numbers were read as steps.")
NUMBERS_PASSED_OVER = tr("The numbers were passed over, as most don't match the disc that moves.")
DISCS_FROM_0 = tr("Discs were counted from 0.")
ASIDES_PASSED_OVER = tr("Whatever is beside each move was passed over.")
REPEAT_COUNTED_ONCE = tr("The repeated list was counted once.")


def too_large(size: int, megabytes: int) -> str:
    return tr(
        "That is {size} of moves, and the limit is {limit} MB.",
        size=file_size(size),
        limit=megabytes,
    )


def too_many_moves(most: int) -> str:
    return trn(
        "That is over {n} move, which is the most that I read.",
        "That is over {n} moves, which is the most that I read.",
        most,
    )


def too_many_irregular_moves(most: int) -> str:
    return trn(
        "That is over {n} irregularly written move, which is the most that I read.",
        "That is over {n} irregularly written moves, which is the most that I read.",
        most,
    )


def too_many_lines(most: int) -> str:
    return trn(
        "That is over {n} line, which is the most that I read.",
        "That is over {n} lines, which is the most that I read.",
        most,
    )


def too_many_irregular_lines(most: int) -> str:
    return trn(
        "That is over {n} irregular line, which is the most that I read.",
        "That is over {n} irregular lines, which is the most that I read.",
        most,
    )


def too_many_characters(most: int) -> str:
    return trn(
        "That is over {n} character of irregular text, which is the most that I read.",
        "That is over {n} characters of irregular text, which is the most that I read.",
        most,
    )


def too_many_words(most: int) -> str:
    return trn(
        "That is over {n} word or sign, which is the most that I read.",
        "That is over {n} words and signs, which is the most that I read.",
        most,
    )


def too_many_signs(most: int) -> str:
    return trn(
        "That is over {n} different character, which is the most that I read.",
        "That is over {n} different characters, which is the most that I read.",
        most,
    )


def too_many_kinds_of_line(most: int) -> str:
    return trn(
        "That is over {n} kind of line between the moves, which is the most that I read.",
        "That is over {n} kinds of line between the moves, which is the most that I read.",
        most,
    )


def unclosed_comment(line: int) -> str:
    return tr("Line {line}: a comment opens there and is never closed.", line=str(line))


def unreadable(line: int, text: str) -> str:
    return tr(
        # Translators: keep “A C” and “A to C” as they are, since they are typed.
        "Line {line}: I can't read {text} as moves. Write a move like “A C” or “A to C”, "
        "or like those around it, and start a comment with #.",
        line=str(line),
        text=quoted(text),
    )


def unclear_moves(line: int) -> str:
    return tr(
        # Translators: keep “A -> C” and “from A to C” as they are, since they are typed.
        "Line {line}: I can't tell which words are moves, or which peg is the source. "
        "Write every move in one way, like “A -> C” or “from A to C”.",
        line=str(line),
    )


def two_lists(line: int) -> str:
    return tr(
        "Line {line}: I can't tell whether the moves from here on are a new list or go on from "
        "those above. Give just the list to be judged.",
        line=str(line),
    )


def no_such_peg(line: int, name: str, last_letter: str, pegs: int) -> str:
    return tr(
        "Line {line}: there is no peg {name}. The pegs are A to {letter}, or 1 to {number}.",
        line=str(line),
        name=quoted(name),
        letter=last_letter,
        number=pegs,
    )


def no_such_goal(name: str) -> str:
    return tr("None of the pegs in those moves is called {name}.", name=quoted(name))


def pegs_counted_both_ways(line: int, other_line: int, pegs: int) -> str:
    return trn(
        "Line {line} has a peg 0 and line {other} a peg {n}, but there is only {n} peg. "
        "Count them from 0 or from 1 throughout.",
        "Line {line} has a peg 0 and line {other} a peg {n}, but there are only {n} pegs. "
        "Count them from 0 or from 1 throughout.",
        pegs,
        line=str(line),
        other=str(other_line),
    )


def unclear_peg_numbers(line: int) -> str:
    return tr(
        "Line {line}: I can't tell whether the pegs count from 0 or from 1. Use letters instead.",
        line=str(line),
    )


def pegs_from(number: int) -> str:
    return tr("Pegs were counted from {number} ({number} is A).", number=number)


def peg_named(name: str, letter: str) -> str:
    # Translators: {name} is someone's own name for a peg, and {peg} is a letter.
    return tr("“{name}” was read as {peg}.", name=verbatim(name), peg=letter)


def largest_disc_as(number: int) -> str:
    return tr("The largest disc was counted as {number}.", number=number)


def lines_passed_over(count: int, first: int, last: int) -> str:
    if count == 1:
        return tr("Other text on line {line} was passed over.", line=str(first))
    return trn(
        # Translators: {first} and {last} are line numbers.
        "{n} other line was passed over, from {first} to {last}.",
        "{n} other lines were passed over, from {first} to {last}.",
        count,
        first=str(first),
        last=str(last),
    )
