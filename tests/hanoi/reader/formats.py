"""Ways in which programs print a solution. All are model-written, in the manner of real ones."""

from tests import reference

# Fields: step, disc, disc0 (from 0), depth (the largest as 1), and each peg as a letter (A, B),
# a number (one, two), a number from 0 (zero, next) or one of `names` (s, t).
SENTENCES = [
    "Sposta il disco {disc} dal piolo {A} al piolo {B}",
    "Mover disco {disc} de la torre {one} a la torre {two}",
    "Mueve el disco {disc} de {A} a {B}",
    "Mova o disco {disc} da haste {A} para a haste {B}",
    "Déplacer le disque {disc} de {A} vers {B}.",
    "Déplacez un disque de la tour {one} à la tour {two}",
    "Bewege Scheibe {disc} von Stab {A} nach Stab {B}",
    "{step}. Zug: Lege die oberste Scheibe von {A} auf {B}",
    "Verplaats schijf {disc} van {A} naar {B}",
    "Przenieś krążek {disc} z {A} na {B}",
    "Переложить диск {disc} со стержня {one} на стержень {two}",
    "Pindahkan cakram {disc} dari {A} ke {B}",
    "Chuyển đĩa {disc} từ cột {A} sang cột {B}",
    "{disc}. diski {A} çubuğundan {B} çubuğuna taşı",
    "डिस्क {disc} को {A} से {B} पर ले जाएँ",
    "انقل القرص {disc} من {A} إلى {B}",
    "第{step}步：将{disc}号盘子从{A}移动到{B}",
    "第{disc}个盘从 {A}->{B}",
    "円盤{disc}を{A}から{B}へ移動",
    "{disc}번 원반을 {A}에서 {B}로 이동",
    "원반 [{disc}]을(를) {one}기둥에서 {two}기둥으로 옮깁니다.",
    "move disk {disc0} from {A} to {B}",
    "Move disk {depth} from {A} to {B}",
    "take 1 disc from {A} to {B}",
    "transferring ring #{disc} {A} ==> {B}",
    "[12:00:07] INFO hanoi: {A} -> {B} (disk={disc})",
    "3  {step}  {disc}  {A}>{B}",
    "{step} {disc} {one} {two}",
    "{one} {two} {disc}",
    "{A}=({disc})=>{B}",
    "{A} --{disc}--> {B}",
    "Move(disk={disc}, src='{A}', dst='{B}')",
    "Move {{ to: {next}, from: {zero} }}",
    "{B} receives disk {disc} from {A}",
    "Move disk {disc} from {A} to {B} using {spare}",
    "disk {disc}: {s} -> {t}",
    "Move the top disc from {s} onto {t}",
    "lleva el disco {disc} de {s} a {t}",
    "{s} {t}",
    "({step:03}) {s}=>{t};",
]
NAMES = [
    ("red", "green", "blue"),
    ("S", "A", "D"),
    ("L", "C", "R"),
    ("L", "M", "R"),
    ("P", "Q", "R"),
    ("I", "II", "III"),
    ("A", "B", "Z"),
    ("origen", "auxiliar", "destino"),
    ("Start", "Buffer", "End"),
    ("左", "中", "右"),
    ("А", "Б", "В"),
]
BOARDS = [
    lambda piles: [" ".join(map(str, piles))],
    lambda piles: [str(piles)],
    lambda piles: [f"{peg}: {pile}" for peg, pile in zip("ABC", piles, strict=True)],
    lambda piles: [f"Peg {n}: {' '.join(map(str, pile))}" for n, pile in enumerate(piles, 1)],
    lambda piles: [" | ".join(" ".join(map(str, pile)) or "-" for pile in piles), "-" * 20],
    lambda piles: [
        "".join(("*" * pile[level] if level < len(pile) else "|").center(9) for pile in piles)
        for level in reversed(range(4))
    ],
    lambda piles: [
        " ".join(str(pile[level]) if level < len(pile) else "0" for pile in piles)
        for level in reversed(range(4))
    ],
]


def printed(sentence, moves, names=NAMES[0]):
    largest = max(disc for disc, _, _ in moves)

    def fields(step, disc, source, target):
        a, b = "ABC".index(source), "ABC".index(target)
        return {
            **{"step": step, "disc": disc, "disc0": disc - 1, "depth": largest + 1 - disc},
            **{"A": source, "B": target, "spare": "ABC"[(3 - a - b) % 3]},
            **{"one": a + 1, "two": b + 1, "zero": a, "next": b, "s": names[a], "t": names[b]},
        }

    return [sentence.format(**fields(step, *move)) for step, move in enumerate(moves, 1)]


def with_boards(sentence, discs, draw):
    moves, piles = list(reference.recursive(discs)), [list(range(discs, 0, -1)), [], []]
    lines = draw(piles)
    for line, (_, source, target) in zip(printed(sentence, moves), moves, strict=True):
        piles["ABC".index(target)].append(piles["ABC".index(source)].pop())
        lines += [line, *draw(piles)]
    return lines
