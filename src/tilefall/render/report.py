"""What `analyze` found, in words, for the terminal and the page."""

from collections.abc import Iterator

from tilefall.core.board import Board, rules_of
from tilefall.core.words import plural
from tilefall.render.outcomes import moves_needed, why_hopeless
from tilefall.solving.analyze import Analysis


def report(board: Board, analysis: Analysis) -> list[str]:
    """A few sentences, each for a line of its own."""
    rules = rules_of(board)
    if rules.puzzle:
        sentences = [_shortest(board, analysis), *_target(board, analysis), *_counts(analysis)]
    elif rules.default_goal == "moves":
        sentences = [_shortest(board, analysis)]
    else:
        sentences = [_clears(board, analysis), _best(board, analysis)]
    sentences += _simple_play(board, analysis)
    if analysis.stars:
        sentences.append(_stars(board, analysis.stars))
    if rules.caveat:
        sentences.append(rules.caveat)
    if oddity := rules.oddity(board):
        sentences.append(f"The board {oddity}.")
    return sentences


def _unit(board: Board) -> str:
    rules = rules_of(board)
    if rules.puzzle or rules.default_goal == "moves":
        return "moves"
    return "points" if rules.scoring else "tiles left"


def _simple_play(board: Board, analysis: Analysis) -> Iterator[str]:
    if not analysis.players:
        return
    yield _difficulty(analysis)
    names = ", ".join(analysis.players)
    means = ", ".join(f"{player.mean:g}" for player in analysis.players.values())
    text = f"Simple players ({names}) average {means} {_unit(board)}"
    shares = [player.cleared for player in analysis.players.values()]
    if min(shares) < 1:
        text += f", and clear it in {', '.join(f'{100 * share:.3g}%' for share in shares)} of games"
    yield f"{text}."


def _difficulty(analysis: Analysis) -> str:
    return f"Difficulty: {analysis.difficulty}; not calibrated on people."


def _stars(board: Board, stars: tuple[int, int, int]) -> str:
    one, two, three = stars
    bound = "at least" if _unit(board) == "points" else "at most"
    return f"One, two and three stars: {bound} {one}, {two} and {three} {_unit(board)}."


def _clears(board: Board, analysis: Analysis) -> str:
    if analysis.clears is None:
        return "Time ran out, so it is unknown whether the board can be cleared."
    if analysis.clears:
        return "It can be cleared."
    return f"It cannot be cleared{why_hopeless(board) or '; proven'}."


def _best(board: Board, analysis: Analysis) -> str:
    best = analysis.best
    if not rules_of(board).scoring:
        value = f"Fewest tiles left: {best.tiles_left}"
    elif best.cleared:
        value = f"Best score: {best.score}"
    else:
        value = f"Best score: {best.score}, leaving {plural(best.tiles_left, 'tile')}"
    return f"{value}; {'proven' if best.proven else 'not proven, as time ran out'}."


def _shortest(board: Board, analysis: Analysis) -> str:
    lower_bound = analysis.best.lower_bound or 0
    if analysis.shortest is None:
        text = _clears(board, analysis)
        if analysis.clears is None and lower_bound > 1:
            text += f" It would take at least {plural(lower_bound, 'move')}."
        return text
    length = plural(analysis.shortest, "move")
    if analysis.best.proven or lower_bound >= analysis.shortest:
        return f"Shortest: {length}; proven."
    text = f"Shortest found: {length}; not proven."
    if lower_bound > 1:
        text += f" {moves_needed(lower_bound).capitalize()}."
    return text


def _target(board: Board, analysis: Analysis) -> Iterator[str]:
    """A warning, if the number of moves that the level asks for is not its shortest."""
    target = rules_of(board).target(board)
    if not target or analysis.clears is False:
        return
    if target.moves < (analysis.shortest or analysis.best.lower_bound or 0):
        yield f"The level asks for {target}, so it cannot be won."
    elif analysis.shortest is not None and analysis.shortest < target.moves:
        more = "only the shortest lines are checked here" if target.exact else "fewer will do"
        yield f"The level asks for {target}, but {more}."


def _counts(analysis: Analysis) -> Iterator[str]:
    """How many shortest solutions there are, and the difficulty that follows from them."""
    count = analysis.solutions
    if not (count and analysis.shortest):
        return
    if not analysis.chance:
        yield f"Solutions of that length: at least {count:,}; time cut the count off."
        return
    if not analysis.unique:
        kind = "not unique"
    elif count > 1:
        kind = "unique, as only the order of the moves differs"
    else:
        kind = "unique"
    yield f"Solutions of that length: {count:,}; {kind}."
    yield _difficulty(analysis)
    odds = 1 / analysis.chance
    tries = f"{odds:,.0f}" if odds >= 10 else f"{odds:.2g}"
    yield (
        f"Random play wins 1 in {tries}; "
        f"{plural(analysis.setups or 0, 'move')} must remove nothing; "
        f"{plural(analysis.traps or 0, 'tempting move')} would lose."
    )
