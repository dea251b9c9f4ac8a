"""Positions, and games in progress."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Iterable

from . import _checks, _native
from .errors import InputError
from .vocabulary import COLORS, Color, Move, Result, Subspace, Svg, result_of

if TYPE_CHECKING:
    from .game import Game


class Position:
    """A position that the rules allow. It never changes, so it can be a key. A `Game` makes them."""

    __slots__ = ("_game", "_native", "_fields")

    def __init__(self, game: Game, native: _native.Position) -> None:
        if not isinstance(native, _native.Position):
            raise TypeError("a game makes positions: use game.position(text)")
        self._game = game
        self._native = native
        self._fields = native.fields()

    @property
    def game(self) -> Game:
        return self._game

    @property
    def sides(self) -> tuple[int, int, int, int]:
        """Its row in an array: the mover's pieces, the other side's, and then their hands."""
        return self._fields[:4]

    @property
    def turn(self) -> Color:
        return COLORS[self._fields[4]]

    @property
    def captures_pending(self) -> int:
        """The pieces that the side to move has yet to take, for a mill that it has just closed."""
        return self._fields[5]

    @property
    def clock(self) -> int:
        """The plies since the last capture or placement. Only under a move limit do comparisons count it."""
        return self._fields[6]

    @property
    def move_number(self) -> int:
        """As a FEN counts it: from 1, and one more after each of Black's turns."""
        return self._native.move_number()

    @property
    def subspace(self) -> Subspace:
        mover, other, mover_hand, other_hand = self.sides
        return Subspace(mover.bit_count(), other.bit_count(), mover_hand, other_hand)

    def pieces(self, color: Color | str) -> frozenset[str]:
        bits = self._fields[self._side_of(color)]
        return frozenset(name for point, name in enumerate(self._game.points) if bits >> point & 1)

    def hand(self, color: Color | str) -> int:
        return self._fields[2 + self._side_of(color)]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The legal ones. There are none exactly when the game is over."""
        return tuple(map(Move, self._game._native.moves(self._native)))

    @property
    def result(self) -> Result | None:
        """None unless the rules end the game here."""
        return result_of(self._game._native.result(self._native))

    def play(self, *moves: str) -> Position:
        """The position after these moves. One that closes a mill and names no capture leaves that pending."""
        native = self._native
        for move in moves:
            text = _checks.text("a move", move)
            try:
                native = self._game._native.play(native, text)
            except InputError as error:
                raise InputError(f"cannot play {move!r}: {error}") from None
        return Position(self._game, native)

    @property
    def key(self) -> int:
        """Equal for two positions exactly if a symmetry or a change of colours turns one into the other."""
        return self._game._native.key(self._native)

    @property
    def images(self) -> tuple[Position, ...]:
        """Under each of the board's symmetries, of which the first changes nothing."""
        game = self._game
        return tuple(Position(game, game._native.image(self._native, s)) for s in range(game.symmetry_count))

    @property
    def fen(self) -> str:
        """Sanmill's, for a board with the points of Nine Men's Morris."""
        return self._game._native.fen(self._native)

    def svg(self) -> Svg:
        return Svg(self._game._native.svg(self._native))

    def _repr_svg_(self) -> str:
        return str(self.svg())

    def _side_of(self, color: Color | str) -> int:
        return _checks.choice("a colour", color, COLORS) ^ self._fields[4]

    def _compared(self) -> tuple[int, ...]:
        return self._fields if self._game.move_limit and not self.captures_pending else self._fields[:6]

    def __str__(self) -> str:
        return self._game._native.text(self._native)

    def __repr__(self) -> str:
        return f"{self._game!r}.position({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._compared() == other._compared() and self._game == other._game

    def __hash__(self) -> int:
        return hash(self._compared())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle_position, (self._game, str(self), self.move_number)


def _unpickle_position(game: Game, text: str, move_number: int) -> Position:
    return Position(game, game.position(text)._native.with_move_number(move_number))


class Match:
    """A game in progress. Unlike a position, it knows that a third repetition is a draw."""

    def __init__(self, start: Position, moves: Iterable[str] = ()) -> None:
        self._start = _checks.instance("the start", start, Position)
        self._native = _native.Match(start.game._native, start._native)
        for move in moves.split() if isinstance(moves, str) else moves:
            self.play(move)

    @property
    def start(self) -> Position:
        return self._start

    @property
    def position(self) -> Position:
        return Position(self._start.game, self._native.position())

    @property
    def moves(self) -> tuple[Move, ...]:
        """Those that have been played."""
        return tuple(map(Move, self._native.moves()))

    @property
    def result(self) -> Result | None:
        """None while the game goes on."""
        return result_of(self._native.result())

    def play(self, move: str) -> None:
        self._native.play(_checks.text("a move", move))

    def undo(self) -> bool:
        """Takes back a turn. False if there is none."""
        return self._native.undo()

    def _repr_svg_(self) -> str:
        return self.position._repr_svg_()

    def __repr__(self) -> str:
        return f"Match({self._start!r}, {' '.join(self.moves)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Match, (self._start, self.moves)
